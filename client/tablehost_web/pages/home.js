/** The home page: my tables, and new ones. */
import { h, redraw } from "../core/dom.js";
import { chooseFiles } from "../core/files.js";
import { api, asset } from "../core/http.js";
import { forgetSeat, recall, remember, seats, takeSeat } from "../core/storage.js";
import { isDark, toggleTheme } from "../core/theme.js";
import { humanize, when } from "../core/words.js";
import { button, iconButton, menuButton } from "../ui/controls.js";
import { confirmed, openForm } from "../ui/dialogs.js";
import { textField } from "../ui/fields.js";
import { icon } from "../ui/icons.js";
import { openInvites } from "../table/invites.js";
import { brand, linkField } from "./message.js";

/** @typedef {{id: string, game: string, name: string, created: number, deleted: number | null}} Hosted */

/** @param {About} about */
export async function homePage(about) {
  const linked = new URLSearchParams(location.hash.slice(1)).get("host");
  history.replaceState(null, "", "/");
  let secret = "";
  /** @type {Hosted[]} */
  let hosted = [];
  let problem = "";
  // This page is in English, so the games in English lead. Any game is for those who found nothing before it.
  /** @param {GameInfo} game */
  const place = ({ name, language }) => (name === "generic" ? 2 : Number(language !== "en"));
  const games = [...about.games].sort((a, b) => place(a) - place(b));

  /** @param {string} key */
  async function useKey(key) {
    hosted = (await api("/api/tables", { secret: key })).tables;
    remember("host", (secret = key));
  }
  const known = linked ?? recall("host", "");
  if (known) await useKey(known).catch(() => (problem = "That host key no longer works here."));

  /** @param {{id: string, invites: Json}} table @param {string} game @param {string} tableName */
  async function enterAsGm({ id, invites }, game, tableName, name = recall("name", "GM")) {
    const { token } = await api(`/api/tables/${id}/join`, { body: { invite: invites.gm, name } });
    takeSeat({ table: id, token, game, tableName, name, role: "gm" });
    location.assign(`/t/${id}`);
  }

  /** @param {GameInfo} game @param {string} name @param {string} [template] @param {string} [member] */
  async function create(game, name, template, member) {
    const table = await api("/api/tables", { secret, body: { game: game.name, name, template } });
    await enterAsGm(table, game.name, name, member);
    return table.id;
  }

  /** @param {GameInfo} game @param {string} template */
  async function quickStart(game, template) {
    remember(`quick.${game.name}`, await create(game, game.title, template));
  }

  /** Nobody wants a second empty table: this opens the last one, or a player's seat. @param {GameInfo} game */
  async function reopened(game) {
    const made = recall(`quick.${game.name}`, "");
    for (const seat of seats().filter((one) => one.game === game.name)) {
      if (seat.table !== made && seat.tableName !== game.title && seat.role !== "player") continue;
      const refusal = await api(`/api/tables/${seat.table}/view`, { secret: seat.token }).catch((why) => why);
      if (["unauthorized", "not_found"].includes(refusal.code)) continue;
      takeSeat(seat);
      location.assign(`/t/${seat.table}`);
      return true;
    }
    return false;
  }

  /** @param {GameInfo} game */
  function newTable(game) {
    const form = { name: "", member: recall("name", "") };
    openForm(
      `New ${game.title} table`,
      "Create table",
      () => [
        textField("Table name", form, "name", {
          required: true,
          autofocus: true,
          placeholder: "Friday night",
        }),
        textField("Your name", form, "member", { required: true }),
      ],
      () => {
        remember("name", form.member);
        return create(game, form.name, undefined, form.member);
      },
    );
  }

  function askForKey() {
    const form = { key: "" };
    openForm(
      "Host this server",
      "Continue",
      () => [
        h(
          "p.muted",
          "Creating tables needs the host key. Run ",
          h("code", "tablehost host-key"),
          " on the server to see it.",
        ),
        textField("Host key", form, "key", { required: true, type: "password", autofocus: true }),
      ],
      () => useKey(form.key.trim().replace(/^.*#host=/, "")),
    );
  }

  async function restore() {
    const [file] = await chooseFiles();
    if (!file) return;
    const params = { as: "gm" };
    const { id, game, invites, link } = await api("/api/tables/restore", { secret, body: file, params });
    await enterAsGm({ id, invites: { gm: link ?? invites.gm } }, game, file.name);
  }

  /** @param {string} id @param {string} name @param {string} key */
  const manage = (id, name, key) => [
    button(
      "Invite",
      async () => openInvites(about, id, (await api(`/api/tables/${id}/invites`, { secret: key })).invites),
      { icon: "qr", "aria-label": `Invite to ${name}` },
    ),
    menuButton(`More for ${name}`, () => [
      {
        label: "Delete table",
        icon: "trash",
        danger: true,
        async run() {
          if (!(await confirmed(`Delete ${name}?`, "The host can bring it back for 30 days.", "Delete")))
            return;
          await api(`/api/tables/${id}`, { secret: key, method: "DELETE" });
          if (secret) await useKey(secret);
          else forgetSeat(key);
          redraw();
        },
      },
    ]),
  ];

  /** @param {string} game @param {string} name @param {string} detail @param {() => unknown} open @param {Child} actions */
  const tableRow = (game, name, detail, open, actions) =>
    h(
      "li.table-row",
      cover(game),
      h(
        "button.plain.grow",
        { onclick: open },
        h("strong", name),
        h("small", `${about.games.find((one) => one.name === game)?.title ?? game} · ${detail}`),
      ),
      actions,
    );

  function myTables() {
    const mine = seats().filter((seat) => !hosted.some(({ id, deleted }) => id === seat.table && deleted));
    const others = hosted.filter(({ id }) => !mine.some((seat) => seat.table === id && seat.role === "gm"));
    const rows = [
      ...mine.map((seat) =>
        tableRow(
          seat.game,
          seat.tableName,
          `${seat.name}, ${seat.role === "gm" ? "GM" : humanize(seat.role)} · ${when(seat.seen)}`,
          () => {
            takeSeat(seat);
            location.assign(`/t/${seat.table}`);
          },
          seat.role === "gm"
            ? manage(seat.table, seat.tableName, seat.token)
            : iconButton("close", `Forget ${seat.tableName}`, async () => {
                if (
                  await confirmed(
                    `Forget ${seat.tableName}?`,
                    "To get this seat back you will need a link from the GM.",
                    "Forget",
                  )
                )
                  forgetSeat(seat.token);
              }),
        ),
      ),
      ...others.map(({ id, game, name, created, deleted }) => {
        const open = async () =>
          enterAsGm(
            await api(`/api/tables/${id}/${deleted ? "undelete" : "invites"}`, {
              secret,
              body: deleted ? {} : undefined,
            }),
            game,
            name,
          );
        return tableRow(
          game,
          name,
          deleted ? `deleted ${when(deleted)}` : `created ${when(created)}`,
          open,
          deleted ? button("Bring back", open, { icon: "undo" }) : manage(id, name, secret),
        );
      }),
    ];
    return rows.length > 0 && h("section.stack", h("h2", "My tables"), h("ul.table-list", rows));
  }

  /** @param {GameInfo} game */
  function gameTile(game) {
    const quick = game.quick_start;
    /** @param {() => unknown} start */
    const hosting = (start) => (secret || about.open_lobby ? start : askForKey);
    return h(
      "li.game-tile",
      { "data-game": game.name },
      cover(game.name),
      h(
        ".stack.grow",
        h("h3", game.title),
        h("p.muted.grow", { lang: game.language }, game.blurb),
        h(
          ".row.wrap",
          quick &&
            button(
              quick[0],
              async () =>
                (quick[1] === "blank" && (await reopened(game))) ||
                hosting(() => quickStart(game, quick[1]))(),
              { primary: true },
            ),
          button(
            quick ? "Demo" : "Play the demo",
            hosting(() => create(game, `${game.title} demo`, "demo")),
            { primary: !quick },
          ),
          button(
            "New table",
            hosting(() => newTable(game)),
          ),
        ),
      ),
    );
  }

  return () =>
    h(
      ".home",
      h(
        "header.row",
        brand(),
        h(".grow"),
        iconButton(isDark() ? "sun" : "moon", "Switch theme", toggleTheme),
      ),
      h(
        "main.stack",
        h(
          ".home-intro",
          h("h1", "Pull up a chair."),
          h(
            "p",
            "Pick a game, send one link, and play in any browser. The server rolls the dice and keeps the secrets.",
          ),
        ),
        !secret &&
          !about.open_lobby &&
          h(
            ".notice.row.wrap",
            icon("link"),
            h("span.grow", problem || "To join a game, open the invite link from your GM."),
            button("I am the host", askForKey),
          ),
        !secret && linkField(),
        myTables(),
        h(
          "section.stack",
          h(
            ".row",
            h("h2.grow", "Start a game"),
            secret && button("Restore a table", restore, { icon: "upload" }),
          ),
          h("ul.game-tiles", games.map(gameTile)),
        ),
      ),
      h("footer", h("a", { href: "/about" }, "About and licences")),
    );
}

/** A game's `cover.svg`. @param {string} game */
const cover = (game) =>
  h(".cover", { style: { "background-image": `url(${asset(`games/${game}/cover.svg`)})` } });
