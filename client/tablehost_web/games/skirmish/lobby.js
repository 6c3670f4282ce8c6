/** The table's scenarios, and the way into a match. */
import { component, h } from "../../core/dom.js";
import { chooseFiles, download } from "../../core/files.js";
import { resource } from "../../core/resource.js";
import { humanize, when } from "../../core/words.js";
import { button, loaded, menuButton } from "../../ui/controls.js";
import { confirmed, openForm } from "../../ui/dialogs.js";
import { selectField } from "../../ui/fields.js";
import { icon } from "../../ui/icons.js";
import { showPane } from "../../ui/workspace.js";
import { importFiles } from "../../table/importer.js";
import { seatedMembers } from "../../table/members.js";
import { thumbnail } from "./board.js";
import { invite, mayInvite } from "./inviting.js";
import { TEAMS } from "./pieces.js";
import { goTo, isUnsaved, storedDraft, storeDraft } from "./screens.js";
import { guestOf } from "./status.js";

const PAGE = 24;

/** @param {Table} table @param {string} scenario @param {string} name */
export function openStart(table, scenario, name) {
  const me = table.you.member;
  const guest = () => guestOf(table)?.[0];
  const seats = { alpha: me, bravo: guest() ?? me };
  /** @param {string} label @param {string} bravo */
  const way = (label, bravo) =>
    button(label, () => void Object.assign(seats, { alpha: me, bravo }), {
      "aria-pressed": seats.alpha === me && seats.bravo === bravo,
    });
  /** @returns {[string, string][]} */
  const sitters = () => [...seatedMembers(table), ["computer", "The computer"]];
  openForm(
    `Play ${name}`,
    "Start match",
    () => [
      h(
        ".segmented",
        { role: "group", "aria-label": "Way to play" },
        way("Hot-seat", me),
        way("Against the computer", "computer"),
        guest() && way("Online", String(guest())),
      ),
      h(
        ".form-grid",
        TEAMS.map((team) => selectField(humanize(team), seats, team, sitters())),
      ),
      h(
        ".row",
        h(
          "small.grow",
          "Alpha moves first. ",
          !guest() &&
            `To play online, ${mayInvite(table) ? "invite someone" : "ask the GM to invite someone"}. `,
          "You can hand over a side at any time.",
        ),
        mayInvite(table) && button("Invite", () => invite(table), { icon: "qr" }),
      ),
      table.view.table.match?.winner === null &&
        h(
          "p.notice",
          table.isGm
            ? "This ends the match in progress."
            : "This ends the match in progress, unless someone else is playing it.",
        ),
    ],
    async () => {
      await table.send("match.start", { scenario, seats });
      goTo(table, "battle");
      showPane("battle");
    },
  );
}

/** @param {Table} table @param {Json} content @param {string} [id] */
async function edit(table, content, id) {
  const draft = storedDraft(table);
  const resumes = isUnsaved(draft) && id !== undefined && draft?.id === id;
  if (isUnsaved(draft) && !resumes && !(await mayDiscard())) return;
  if (!resumes) storeDraft(table, { id, content, saved: JSON.stringify(content), tab: "teams" });
  goTo(table, "editor");
}

const mayDiscard = () =>
  confirmed("Discard your unsaved edits?", "They were never saved to the table.", "Discard");

/** @param {Table} table @param {Json} entry */
function scenarioTile(table, { id, name, caption, content, ready, editable, time }) {
  const open = () =>
    editable ? edit(table, content, id) : edit(table, { ...content, name: `${name} (copy)` });
  async function remove() {
    if (!(await confirmed(`Delete ${name}?`, "A match that uses it goes on.", "Delete"))) return;
    await table.send("scenario.delete", { scenario: id });
  }
  return h(
    "li.scenario",
    { key: id },
    thumbnail(content),
    h(
      ".stack.grow",
      h(
        ".grow",
        h("h3", editable ? h("button.plain", { onclick: open }, name) : name),
        h("small", caption, time > 0 && ` · ${when(time)}`),
        h("p", content.description),
      ),
      h(
        ".row",
        ready
          ? button("Play", () => openStart(table, id, name), { primary: true, "aria-label": `Play ${name}` })
          : h("span.tag", "Unfinished"),
        button(editable ? "Edit" : "Edit a copy", open),
        h(".grow"),
        menuButton(`More for ${name}`, () => [
          { label: "Duplicate", icon: "copy", run: () => table.send("scenario.duplicate", { scenario: id }) },
          { label: "Export", icon: "download", run: () => download(table, { entity: id }) },
          editable && { label: "Delete", icon: "trash", danger: true, run: remove },
        ]),
      ),
    ),
  );
}

/** @param {Table} table */
function banners(table) {
  const { match, battlefield } = table.view.table;
  const draft = storedDraft(table);
  return [
    match &&
      h(
        ".notice.row.wrap.match-banner",
        icon("sword"),
        h(
          ".grow",
          h("strong", match.winner ? "Last match" : "Match in progress"),
          h("small", `${battlefield.name}, round ${match.round}. ${match.reason}`),
        ),
        button(match.winner ? "See the result" : "Resume", () => goTo(table, "battle"), {
          primary: !match.winner,
        }),
      ),
    isUnsaved(draft) &&
      h(
        ".notice.row.wrap",
        icon("edit"),
        h("span.grow", `Unsaved edits to ${draft?.content.name || "a new scenario"}`),
        button("Keep editing", () => goTo(table, "editor")),
        button("Discard", async () => (await mayDiscard()) && storeDraft(table, null)),
      ),
  ];
}

export const lobbyPage = component((/** @type {{table: Table}} */ { table }) => {
  const scenarios = resource();
  let limit = PAGE;
  const create = async () => edit(table, (await table.query("skirmish.rules")).blank);
  /** @param {Json[]} entries */
  const tiles = (entries) =>
    h(
      "ul.scenarios",
      entries.map((entry) => scenarioTile(table, entry)),
    );
  return () =>
    h(
      ".lobby.stack",
      banners(table),
      h(
        ".row.wrap",
        h("h2.grow", "Recent scenarios"),
        h(
          ".row",
          button("Import", async () => importFiles(table, await chooseFiles({ multiple: true })), {
            icon: "upload",
          }),
          button("New scenario", create, { icon: "plus", primary: true }),
        ),
      ),
      loaded(
        scenarios([limit, table.view.library, table.you.role], () => table.query("scenario.list", { limit })),
        ({ recent, total, bundled }) => [
          total ? tiles(recent) : h("p.muted", "None yet. Make a new scenario, or play one from below."),
          total > limit && button("Older scenarios", () => void (limit += PAGE)),
          h("h2", "Ready to play"),
          tiles(bundled),
        ],
      ),
    );
});
