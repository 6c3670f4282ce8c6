/** The home page: my tables, and new ones. */
import { component, h, redraw } from "../core/dom.js";
import { chooseFiles } from "../core/files.js";
import { api, asset } from "../core/http.js";
import { forgetSeat, noteDeleted, recall, remember, seats, takeSeat } from "../core/storage.js";
import { isDark, toggleTheme } from "../core/theme.js";
import { pageLanguage, say, t, when } from "../core/words.js";
import { button, iconButton, menuButton } from "../ui/controls.js";
import { confirmed, openForm } from "../ui/dialogs.js";
import { textField } from "../ui/fields.js";
import { icon } from "../ui/icons.js";
import { languageButton } from "../ui/language-switch.js";
import { openInvites } from "../table/invites.js";
import { reachPanel, watchReach } from "../table/reach.js";
import { openBackups } from "./backups.js";
import { brand, linkField } from "./message.js";

/** @typedef {import("../table/reach.js").Reach} Reach */
/** @typedef {{id: string, game: string, name: string, created: number, deleted: number | null}} Hosted */

/** @param {Parameters<typeof takeSeat>[0]} seat */
function enter(seat) {
  takeSeat(seat);
  location.assign(`/t/${seat.table}`);
}

/** @param {About} about */
export async function homePage(about) {
  const linked = new URLSearchParams(location.hash.slice(1)).get("host");
  history.replaceState(null, "", "/");
  let secret = "";
  /** @type {Hosted[]} */
  let hosted = [];
  let problem = "";
  /** Asked for at once, so that no button moves under the pointer. @type {Reach | undefined} */
  let reach;
  // Games from the reader's language lead. Any game is for those who found nothing before it.
  /** @param {GameInfo} game */
  const place = ({ name, language }) => (name === "generic" ? 2 : Number(language !== pageLanguage()));
  const games = [...about.games].sort((a, b) => place(a) - place(b));

  /** @param {string} key */
  async function useKey(key) {
    const answers = ["/api/tables", "/api/reach"].map((path) => api(path, { secret: key }));
    [{ tables: hosted }, reach] = await Promise.all(answers);
    remember("host", (secret = key));
  }
  const known = linked ?? recall("host", "");
  if (known) await useKey(known).catch(() => (problem = t("That host key no longer works here.")));

  /** @param {{id: string, invites: Json}} table @param {string} game @param {string} tableName */
  async function enterAsGm({ id, invites }, game, tableName, name = recall("name", t("GM"))) {
    const { token } = await api(`/api/tables/${id}/join`, { body: { invite: invites.gm, name } });
    enter({ table: id, token, game, tableName, name, role: "gm" });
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
      enter(seat);
      return true;
    }
    return false;
  }

  /** @param {GameInfo} game */
  function newTable(game) {
    const form = { name: "", member: recall("name", "") };
    openForm(
      t("New {game} table", { game: game.title }),
      t("Create table"),
      () => [
        textField(t("Table name"), form, "name", {
          required: true,
          autofocus: true,
          placeholder: t("Friday night"),
        }),
        textField(t("Your name"), form, "member", { required: true }),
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
      t("Host this server"),
      t("Continue"),
      () => [
        h(
          "p.muted",
          t(
            "Creating tables needs the host key. Tablehost's window shows it as a link, and so does this command:",
          ),
          " ",
          h("code", "tablehost host-key"),
        ),
        textField(t("Host key"), form, "key", { required: true, type: "password", autofocus: true }),
      ],
      () => useKey(form.key.trim().replace(/^.*#host=/, "")),
    );
  }

  async function restore() {
    const [file] = await chooseFiles();
    if (!file) return;
    const params = { as: "gm", mark: t("restored") };
    await enterRestored(await api("/api/tables/restore", { secret, body: file, params }), file.name);
  }

  /** @param {Json} restored @param {string} name */
  const enterRestored = ({ id, game, invites, link }, name) =>
    enterAsGm({ id, invites: { gm: link ?? invites.gm } }, game, name);

  /** @param {string} id @param {string} name @param {string} key */
  const manage = (id, name, key) => [
    button(
      t("Invite"),
      async () => openInvites(about, id, (await api(`/api/tables/${id}/invites`, { secret: key })).invites),
      { icon: "qr", "aria-label": t("Invite to {name}", { name }) },
    ),
    menuButton(t("More for {name}", { name }), () => [
      {
        label: t("Delete table"),
        icon: "trash",
        danger: true,
        async run() {
          if (
            !(await confirmed(
              t("Delete {name}?", { name }),
              t("The host can bring it back for 30 days."),
              t("Delete"),
            ))
          )
            return;
          await api(`/api/tables/${id}`, { secret: key, method: "DELETE" });
          if (secret) await useKey(secret);
          else noteDeleted(id);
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
          seat.deleted
            ? t("deleted {time}", { time: when(seat.deleted) })
            : `${[...new Set([seat.name, roleName(seat.role)])].join(", ")} · ${when(seat.seen)}`,
          () => enter(seat),
          seat.role === "gm" && !seat.deleted
            ? manage(seat.table, seat.tableName, seat.token)
            : iconButton("close", t("Forget {name}", { name: seat.tableName }), async () => {
                if (
                  await confirmed(
                    t("Forget {name}?", { name: seat.tableName }),
                    t("To get this seat back you will need a link from the GM."),
                    t("Forget"),
                  )
                )
                  forgetSeat(seat.token);
              }),
        ),
      ),
      ...others.map(({ id, game, name, created, deleted }) => {
        async function open() {
          const opened = await api(`/api/tables/${id}/${deleted ? "undelete" : "invites"}`, {
            secret,
            body: deleted ? {} : undefined,
          });
          const here = seats().filter((seat) => seat.table === id);
          const held = here.find(({ role }) => role === "gm") ?? (deleted ? here[0] : undefined);
          return held ? enter(held) : enterAsGm(opened, game, name);
        }
        return tableRow(
          game,
          name,
          deleted
            ? t("deleted {time}", { time: when(deleted) })
            : t("created {time}", { time: when(created) }),
          open,
          deleted ? button(t("Bring back"), open, { icon: "undo" }) : manage(id, name, secret),
        );
      }),
    ];
    return rows.length > 0 && h("section.stack", h("h2", t("My tables")), h("ul.table-list", rows));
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
        h("h3", t(game.title)),
        h("p.muted.grow", say(game.words.blurb)),
        h(
          ".row.wrap",
          quick &&
            button(
              say(game.words.quick_start),
              async () =>
                (quick[1] === "blank" && (await reopened(game))) ||
                hosting(() => quickStart(game, quick[1]))(),
              { primary: true },
            ),
          button(
            quick ? t("Demo") : t("Play the demo"),
            hosting(() => create(game, t("{game} demo", { game: game.title }), "demo")),
            { primary: !quick },
          ),
          game.templates.includes("adventure") &&
            button(
              t("Play an adventure"),
              hosting(() => create(game, t("{game} adventure", { game: game.title }), "adventure")),
            ),
          button(
            t("New table"),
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
        languageButton(about),
        iconButton(isDark() ? "sun" : "moon", t("Switch theme"), toggleTheme),
      ),
      h(
        "main.stack",
        h(
          ".home-intro",
          h("h1", t("Pull up a chair.")),
          h(
            "p",
            t(
              "Pick a game, send one link, and play in any browser. The server rolls the dice and keeps the secrets.",
            ),
          ),
        ),
        !secret &&
          !about.open_lobby &&
          h(
            ".notice.row.wrap",
            icon("link"),
            h("span.grow", problem || t("To join a game, open the invite link from your GM.")),
            button(t("I am the host"), askForKey),
          ),
        !secret && linkField(),
        secret && whoCanJoin({ key: secret, reach }),
        myTables(),
        h(
          "section.stack",
          h(
            ".row.wrap",
            h("h2.beside-buttons", t("Start a game")),
            secret &&
              h(
                ".row.wrap",
                button(t("Backups"), () => openBackups(about, secret, enterRestored), { icon: "clock" }),
                button(t("Restore a table"), restore, { icon: "upload" }),
              ),
          ),
          h("ul.game-tiles", games.map(gameTile)),
        ),
      ),
      h("footer", h("a", { href: "/about" }, t("About and licences"))),
    );
}

const whoCanJoin = component((/** @type {{reach?: Reach}} */ { reach }, onRemove) => {
  const watch = watchReach(onRemove, reach);
  return () => {
    const { modes, invite_url: address } = watch.now ?? {};
    return (
      Boolean(modes?.length) &&
      h(
        "section.stack.reach-card.reach-choice",
        h("h2", t("Who can join")),
        reachPanel(watch),
        address && h("p.notice.good.program-output", t("Invites lead to {address}", { address })),
      )
    );
  };
});

/** @param {string} role */
const roleName = (role) => ({ gm: t("GM"), player: t("Player"), spectator: t("Spectator") })[role] ?? role;

/** A game's `cover.svg`. @param {string} game */
const cover = (game) =>
  h(".cover", { style: { "background-image": `url(${asset(`games/${game}/cover.svg`)})` } });
