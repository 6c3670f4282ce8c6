/** The panes that games of creatures share. */
import { h } from "../../core/dom.js";
import { feed } from "../feed.js";
import { battleMap } from "../map/battle-map.js";
import { isNarrow } from "../workspace.js";
import { carousel } from "./tracker.js";

/** The newest card this person has had in front of them. */
let seen = Infinity;

/** @param {Table} table @param {string} hint What the empty feed says. @returns {Pane} */
export function cardsPane(table, hint) {
  const newest = Object.values(table.view.cards).reduce((seq, card) => Math.max(seq, card.seq), 0);
  seen = Math.min(seen, newest);
  return {
    id: "cards",
    label: "Rolls",
    icon: "dice",
    alert: newest > seen,
    draw() {
      seen = newest;
      return feed({ table, hint });
    },
  };
}

/**
 * The map with the turn order on its edge.
 * @param {Table} table @param {{summary?: (creature: Creature) => Child, tracker?: boolean}} options @returns {Pane}
 */
export function mapPane(table, { summary, tracker = true } = {}) {
  const chosen = table.settings.tracker_position;
  const edge = isNarrow() && chosen !== "bottom" ? "top" : chosen;
  return {
    id: "map",
    label: "Map",
    icon: "map",
    draw: () =>
      h(".stage", { "data-tracker": edge }, tracker && carousel(table, summary), battleMap({ table })),
  };
}
