/** The way to a table: by a seat that this browser holds, by an invite, or by a personal link. */
import { h } from "../core/dom.js";
import { api } from "../core/http.js";
import { recall, remember, seatAt, takeSeat } from "../core/storage.js";
import { t } from "../core/words.js";
import { button } from "../ui/controls.js";
import { textField } from "../ui/fields.js";
import { messagePage, smallPage } from "./message.js";
import { overlayPage } from "./overlay.js";
import { loadGame, openTable, tablePage } from "./table.js";

/** @param {About} about @param {About["pages"][string]} page @returns {Promise<() => Child>} */
export async function guestPage(about, { game, guest }) {
  const loaded = await loadGame(about, game);
  return guest
    ? tablePage(openTable(guest, about, loaded))
    : () => messagePage(t("This page is open only while the server runs with --demo."));
}

/** @param {About} about @param {string} id @param {boolean} overlay @returns {Promise<() => Child>} */
export async function doorPage(about, id, overlay) {
  const invite = location.hash.slice(1);
  const seat = seatAt(id);
  /** @param {string} route @param {Json} body */
  const knock = (route, body) => api(`/api/tables/${id}/${route}`, { body });
  const game = await loadGame(about, seat?.game ?? (await knock("door", { invite: "" })).game);

  if (overlay) {
    const key = `overlay.${id}.${invite}`;
    if (!recall(key, "")) remember(key, (await knock("join", { invite, name: t("Stream overlay") })).token);
    return overlayPage(openTable(recall(key, ""), about, game), () => remember(key, null));
  }

  /** @param {string} token */
  function enter(token) {
    history.replaceState(null, "", location.pathname);
    return tablePage(openTable(token, about, game));
  }
  if (!invite)
    return seat
      ? enter(seat.token)
      : () =>
          messagePage(
            t("This browser has no seat here. Open an invite, or ask the GM for your personal link."),
          );

  const door = await knock("door", { invite }).catch((refusal) => (seat ? null : Promise.reject(refusal)));
  // A game may let a player pass it on.
  if (door?.role === "player" && !door.returning) remember(`invite.${id}`, invite);
  // People return by the link they were first sent.
  if (seat && (!door || (door.role === seat.role && !door.returning))) return enter(seat.token);

  /** @type {(() => Child) | undefined} */
  let inside;
  const form = { name: recall("name", "") };
  async function join() {
    const name = door.returning ?? form.name;
    const { token, role } = await knock("join", { invite, name });
    remember("name", name);
    takeSeat({ table: id, token, game: game.info.name, tableName: door.name, name, role });
    inside = enter(token);
  }
  /** @type {Json} */
  const invitation = {
    gm: t("You are invited to run this table."),
    player: t("You are invited to play."),
    spectator: t("You are invited to watch."),
  };
  document.title = door.name;
  return () =>
    inside?.() ??
    smallPage(
      h("div", h("p.eyebrow", game.info.title), h("h1", door.name)),
      h(
        "form.stack",
        { onsubmit: join },
        door.returning
          ? h("p", t("Welcome back, {name}.", { name: door.returning }))
          : [
              h("p.muted", invitation[door.role]),
              textField(t("Your name"), form, "name", {
                required: true,
                autocomplete: "nickname",
                ref: (input) => input.focus(),
              }),
            ],
        h("button.primary.large", door.returning ? t("Take my seat") : t("Join the table")),
      ),
      seat && button(t("Continue as {name}", seat), () => void (inside = enter(seat.token))),
    );
}
