/** The way to a table: by a seat that this browser holds, by an invite, or by a personal link. */
import { dialAhead } from "../core/connection.js";
import { h } from "../core/dom.js";
import { api } from "../core/http.js";
import { recall, remember, seatAt, takeSeat } from "../core/storage.js";
import { t } from "../core/words.js";
import { button } from "../ui/controls.js";
import { textField } from "../ui/fields.js";
import { languageButton } from "../ui/language-switch.js";
import { loadClient, loadGame, loadLook } from "./loading.js";
import { messagePage, smallPage } from "./message.js";
import { isBack, knockAs, returning, waitingAt } from "./returning.js";

/** @typedef {() => Child} Page */

/** @param {string} token @param {About} about @param {Promise<import("./table.js").LoadedGame>} loading */
async function seated(token, about, loading) {
  dialAhead(token.split(".")[0]);
  const game = await loading;
  const { openTable, tablePage } = await import("./table.js");
  return tablePage(openTable(token, about, game));
}

/** @param {About} about @param {About["pages"][string]} page @returns {Promise<Page>} */
export async function guestPage(about, { game, guest }) {
  if (guest) return seated(guest, about, loadGame(about, game));
  await loadLook(about, game);
  return () => messagePage(t("This page is open only while the server runs with --demo."));
}

/** @param {string} id @param {string} route @param {Json} body */
const ask = (id, route, body) => api(`/api/tables/${id}/${route}`, { body });

/** A stream's overlay or the room's TV, which joins by itself. @param {About} about @param {string} id @param {string} invite @param {string} kind */
async function displayPage(about, id, invite, kind) {
  const game = await loadGame(about, (await ask(id, "door", { invite: "" })).game);
  const [key, name] = [`${kind}.${id}.${invite}`, kind === "tv" ? t("TV") : t("Stream overlay")];
  if (!recall(key, "")) {
    // Everyone in the room can see it, so it must never be a GM's or a player's view.
    if (kind === "tv" && (await ask(id, "door", { invite })).role !== "spectator")
      return () => messagePage(t("The TV has a link of its own, under Invite."));
    remember(key, (await ask(id, "join", { invite, name })).token);
  }
  const page =
    kind === "tv" ? (await import("./screen.js")).screenPage : (await import("./overlay.js")).overlayPage;
  const { openTable } = await import("./table.js");
  return page(openTable(recall(key, ""), about, game), () => remember(key, null));
}

/** @param {About} about @param {string} id @param {string} [display] @returns {Promise<Page>} */
export async function doorPage(about, id, display) {
  const invite = location.hash.slice(1);
  if (display) return displayPage(about, id, invite, display);
  const seat = seatAt(id);
  const door =
    (invite || !seat) &&
    (await ask(id, "door", { invite }).catch((refusal) => (seat ? null : Promise.reject(refusal))));
  // A game may let a player pass it on.
  if (door?.role === "player" && !door.returning) remember(`invite.${id}`, invite);
  // People return by the link they were first sent.
  if (seat && (!door || (door.role === seat.role && !door.returning))) {
    history.replaceState(null, "", location.pathname);
    return seated(seat.token, about, loadGame(about, seat.game));
  }
  const info = await loadLook(about, door.game);
  return invite
    ? invitation(about, info, { ...door, id, invite })
    : () =>
        messagePage(
          t("This browser has no seat here. Open an invite, or ask the GM for your personal link."),
        );
}

/** @param {string} a @param {string} b */
const alike = (a, b) => a.trim().toLowerCase() === b.trim().toLowerCase();

/** @param {About} about @param {GameInfo} info @param {Json} door @returns {Page} */
function invitation(about, info, door) {
  const { id, invite, seats = [] } = door;
  const game = loadClient(info.name).then((client) => ({ info, client }));
  game.catch(() => {}); // It is said when they go in.
  const held = seatAt(id);
  const form = { name: recall("name", "") };
  let knocking = seats.length > 0 && Boolean(waitingAt(id));
  /** @type {Page | undefined} */
  let inside;

  /** @param {{token: string, name: string, role: string}} seat */
  async function enter({ token, name, role }) {
    remember("name", name);
    takeSeat({ table: id, token, game: info.name, tableName: door.name, name, role });
    history.replaceState(null, "", location.pathname);
    inside = await seated(token, about, game).catch((error) => () => messagePage(error.message));
  }
  async function join() {
    const name = door.returning ?? form.name;
    const same = !door.returning && seats.find((/** @type {Json} */ seat) => alike(seat.name, name));
    const back = same && (await isBack(same));
    if (same && back === undefined) return;
    if (back) {
      await knockAs(id, invite, same);
      return void (knocking = true);
    }
    await enter({ ...(await ask(id, "join", { invite, name })), name });
  }
  /** @returns {Json} */
  const invited = () => ({
    gm: t("You are invited to run this table."),
    player: t("You are invited to play."),
    spectator: t("You are invited to watch."),
  });
  const newcomer = () => [
    h(
      "form.stack",
      { onsubmit: join },
      door.returning
        ? h("p", t("Welcome back, {name}.", { name: door.returning }))
        : [
            h("p.muted", invited()[door.role]),
            textField(t("Your name"), form, "name", {
              required: true,
              autocomplete: "nickname",
              ref: (input) => input.focus(),
            }),
          ],
      h("button.primary.large", door.returning ? t("Take my seat") : t("Join the table")),
    ),
    held && button(t("Continue as {name}", held), () => enter(held)),
    seats.length > 0 && button(t("I have played here before"), () => void (knocking = true)),
  ];
  document.title = door.name;
  return () =>
    inside?.() ??
    smallPage(
      h("div", h("p.eyebrow", info.title), h("h1", door.name)),
      knocking
        ? returning({ table: id, invite, seats, enter, back: () => void (knocking = false) })
        : newcomer(),
      languageButton(about),
    );
}
