/** Skirmish's table: the scenarios, their editor, and the battle. */
import { h } from "../../core/dom.js";
import { toast } from "../../core/feedback.js";
import { resource } from "../../core/resource.js";
import { button, empty, loaded } from "../../ui/controls.js";
import { battlePage } from "./battle.js";
import { orderCard } from "./cards.js";
import { editorPage } from "./editor.js";
import { invite, mayInvite } from "./inviting.js";
import { lobbyPage } from "./lobby.js";
import { animateOrders } from "./motion.js";
import { goTo, screenOf } from "./screens.js";
import { headline, isMyMove, seatOffer } from "./status.js";
import { concedeItem } from "./teams.js";

const rulebook = resource();

/** @param {Table} table */
function draw(table) {
  return loaded(
    rulebook(table.id, () => table.query("skirmish.rules")),
    (rules) => {
      const screen = screenOf(table);
      if (screen === "editor") return editorPage({ table, rules });
      if (screen === "lobby") return lobbyPage({ table });
      if (table.view.table.match) return battlePage({ table, rules });
      return empty("clock", "No match has started yet. It will appear here.");
    },
  );
}

/** From the battle to the scenarios, and from the editor to a running match. @param {Table} table */
function wayOut(table) {
  const screen = screenOf(table);
  if (screen === "battle")
    return [seatOffer(table), button("Scenarios", () => goTo(table, "lobby"), { icon: "map" })];
  return (
    screen === "editor" &&
    table.view.table.match?.winner === null &&
    button(isMyMove(table) ? "Your move" : "To the match", () => goTo(table, "battle"), {
      icon: "sword",
      primary: isMyMove(table),
    })
  );
}

/** @type {GameClient} */
export default {
  imports: true,
  draw,
  start(table) {
    animateOrders(table);
    let number = table.live?.table.match?.number;
    let myMove = isMyMove(table);
    table.listen(() => {
      const match = table.live?.table.match;
      if (match?.number !== number && screenOf(table) === "lobby") goTo(table, "battle");
      const seated = Object.values(match?.seats ?? {}).includes(table.you.member);
      const called = (seated && match?.number !== number) || (isMyMove(table) && !myMove);
      // Whoever starts a match from the editor has its dialog open, and is on the way already.
      if (called && (table.past || screenOf(table) !== "battle") && !table.awaits("match.start"))
        toast("A match is waiting for you.");
      [number, myMove] = [match?.number, isMyMove(table)];
    });
  },
  bar: (table) => table.plays && wayOut(table),
  menu: (table) => [
    ...(table.view.table.match?.offers ?? []).map(
      (/** @type {Offer} */ offer) =>
        table.plays && offer.name === "match.concede" && !offer.act_for && concedeItem(table, offer),
    ),
    !table.isGm && mayInvite(table) && { label: "Invite", icon: "qr", run: () => invite(table) },
  ],
  overlay: (table) => table.view.table.match && h(".panel", headline(table)),
  card: (_, card) => card.unit && orderCard(card),
};
