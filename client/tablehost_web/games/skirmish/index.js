/** Skirmish's table: the scenarios, their editor, and the battle. */
import { h } from "../../core/dom.js";
import { resource } from "../../core/resource.js";
import { button, empty, loaded } from "../../ui/controls.js";
import { battlePage } from "./battle.js";
import { orderCard } from "./cards.js";
import { editorPage } from "./editor.js";
import { lobbyPage } from "./lobby.js";
import { animateOrders } from "./motion.js";
import { goTo, screenOf } from "./screens.js";
import { headline } from "./status.js";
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

/** @type {GameClient} */
export default {
  imports: true,
  draw,
  start(table) {
    animateOrders(table);
    let number = table.live?.table.match?.number;
    table.listen(() => {
      const match = table.live?.table.match;
      if (match?.number !== number && screenOf(table) === "lobby") goTo(table, "battle");
      number = match?.number;
    });
  },
  bar: (table) =>
    table.plays &&
    screenOf(table) === "battle" &&
    button("Scenarios", () => goTo(table, "lobby"), { icon: "map" }),
  menu: (table) =>
    (table.view.table.match?.offers ?? []).map(
      (/** @type {Offer} */ offer) =>
        table.plays && offer.name === "match.concede" && !offer.act_for && concedeItem(table, offer),
    ),
  overlay: (table) => table.view.table.match && h(".panel", headline(table)),
  card: (_, card) => card.unit && orderCard(card),
};
