/** A game night's story: to read, to read aloud, and for a GM to edit. */
import { h } from "../core/dom.js";
import { toast } from "../core/feedback.js";
import { copyText, saveFile } from "../core/files.js";
import { resource } from "../core/resource.js";
import { recall, remember } from "../core/storage.js";
import { pageLanguage, plural, say, t } from "../core/words.js";
import { button, empty, loaded, menuButton, segmented } from "../ui/controls.js";
import { openDialog, openForm } from "../ui/dialogs.js";
import { textField } from "../ui/fields.js";
import { icon } from "../ui/icons.js";
import { openRecap } from "./recap.js";

/** @typedef {{number: number, name: string, from: number, to: number, time: number, over: boolean}} Night */
/** @typedef {{ids: string[], seq: number, kind: string, words: Message, struck?: boolean}} Line */
/** @typedef {{lines: Line[], left_out: number, untold: Message[]}} Story */

const GREET_AGAIN_SECONDS = 12 * 3600;
/** @type {Record<string, string>} */
const ICONS = {
  ...{ place: "map", entered: "door", passage: "book", handout: "note", fight: "sword", match: "flag" },
  ...{ fall: "skull", kills: "sword", loot: "coins", rest: "moon", level: "spark", added: "edit" },
  ...{ joined: "person", journey: "map", road: "clock" },
};

/** @param {Night} night */
export const nightTitle = ({ name, number }) => name || t("Night {number}", { number });

/** @param {Night} night */
export const nightDate = ({ time }) =>
  new Date(time * 1000).toLocaleDateString(pageLanguage(), { dateStyle: "full" });

/** @param {Line} line */
export const lineIcon = ({ kind }) => icon(ICONS[kind] ?? "circle");

/** Shows the last night's story to someone who was at this table by then, and comes back. @param {Table} table */
export function greetOnReturn(table) {
  let connected = false;
  table.listen(({ type }) => {
    if (type !== "snapshot") return;
    // Without a greeting the table works as well.
    if (table.plays) greet(table, connected).catch(() => {});
    connected = true;
  });
}

/** @param {Table} table @param {boolean} busy The page was open already, so nothing may open by itself. */
async function greet(table, busy) {
  const [key, joined] = [`greeted.${table.token}`, table.live?.members[table.you.member].seq];
  if (joined === table.seq || table.now() - recall(key, 0) < GREET_AGAIN_SECONDS) return;
  /** @type {Night[]} */
  const past = (await table.get("nights")).nights.filter((/** @type {Night} */ one) => one.over);
  for (const night of past.slice(-3).reverse()) {
    if (night.to < joined) return;
    const { lines } = await table.get("story", { from: night.from, to: night.to, format: "json" });
    if (!lines.some((/** @type {Line} */ { kind }) => kind !== "place")) continue;
    remember(key, table.now());
    const title = t("Previously, at {table}", { table: table.view.table.info.name });
    const open = () => openStory(table, night, { title });
    return busy || document.querySelector("dialog[open]")
      ? toast(title, { label: t("Read"), run: open })
      : open();
  }
}

/** @param {Table} table @param {Night} night @param {{title?: string, onsplit?: () => void}} options */
export function openStory(table, night, { title, onsplit } = {}) {
  const story = resource();
  const asked = { from: night.from, to: night.to, party: 0, whole: 0 };
  const markdown = async () =>
    (await table.request("story", { params: { ...asked, language: pageLanguage() } })).text();

  /** @param {Json} where @param {string} text */
  function write(where, text = "") {
    const form = { text };
    const hint = t("Everyone at the table can read it.");
    openForm(
      text ? t("Rewrite the line") : t("Add a line"),
      t("Save"),
      () =>
        textField(t("What happened"), form, "text", {
          autofocus: true,
          required: true,
          maxlength: 1000,
          hint,
        }),
      () => table.send("story.add", { ...where, text: form.text }),
    );
  }

  /** @param {Line} line @param {() => void} close @returns {MenuItems} */
  const lineMenu = (line, close) => [
    {
      label: line.struck ? t("Bring it back") : t("Strike it"),
      icon: line.struck ? "undo" : "trash",
      run: () => table.send("story.strike", { lines: line.ids, struck: !line.struck }),
    },
    line.kind === "added" && {
      label: t("Rewrite the line"),
      icon: "edit",
      run: () => write({ line: line.ids[0] }, say(line.words)),
    },
    { label: t("Add a line after it"), icon: "plus", run: () => write({ after: line.seq }) },
    line.seq > night.from && {
      label: t("Begin a new night here"),
      icon: "moon",
      run: () => table.send("night.split", { at: line.seq }).then(close).then(onsplit),
    },
  ];

  /** @param {Story} told @param {() => void} close */
  const telling = ({ lines, left_out, untold }, close) => [
    lines.length
      ? h(
          "ol.story",
          lines.map((line) =>
            h(
              "li",
              { key: line.ids[0], "data-kind": line.kind },
              lineIcon(line),
              h("p", line.struck ? h("s", say(line.words)) : say(line.words)),
              table.isGm && menuButton(t("Edit this line"), () => lineMenu(line, close)),
            ),
          ),
        )
      : empty("book", t("Nothing has happened yet that makes a story.")),
    left_out > 0 &&
      button(
        plural("Show {count} lesser moment", "Show {count} lesser moments", left_out),
        () => void (asked.whole = 1),
        { small: true },
      ),
    untold.length > 0 &&
      h(
        "details.untold",
        h("summary", t("For the GM alone")),
        h(
          "ul.bullets",
          untold.map((words) => h("li", say(words))),
        ),
      ),
  ];

  async function playOnTv() {
    await table.send("story.play", { first: night.from, last: night.to });
    toast(t("The story is playing on the TV."));
  }

  openDialog(title ?? nightTitle(night), (close) => [
    h("p.muted", title ? `${nightTitle(night)} · ${nightDate(night)}` : nightDate(night)),
    table.isGm &&
      segmented(
        t("Whose story"),
        [
          [0, t("Yours")],
          [1, t("The party's, to read aloud")],
        ],
        asked.party,
        (party) => void (asked.party = party),
      ),
    loaded(
      story([asked, table.live?.table.story], () => table.get("story", { ...asked, format: "json" })),
      (told) => telling(/** @type {Story} */ (told), close),
    ),
    h(
      ".row.wrap",
      title && button(t("To the table"), close, { primary: true }),
      table.isGm && button(t("Add a line"), () => write({ after: night.to }), { icon: "plus" }),
      table.isGm && button(t("Play on the TV"), playOnTv, { icon: "play" }),
      button(
        t("Save as Markdown"),
        async () => saveFile(`${nightTitle(night)}.md`, new Blob([await markdown()])),
        {
          icon: "download",
        },
      ),
      button(t("Copy"), async () => copyText(await markdown()), { icon: "copy" }),
      button(t("Statistics"), () => openRecap(table, nightTitle(night), night.from, night.to), {
        icon: "dice",
      }),
    ),
  ]);
}
