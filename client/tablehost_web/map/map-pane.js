/** The battle map as a pane. */
import { h } from "../core/dom.js";
import { t } from "../core/words.js";
import { isNarrow } from "../ui/workspace.js";
import { carousel } from "../table/creatures/turn-tracker.js";
import { battleMap } from "./battle-map.js";

/**
 * The map with the turn order on its edge.
 * @param {Table} table @param {{summary?: (creature: Creature) => Child, tracker?: boolean}} options @returns {Pane}
 */
export function mapPane(table, { summary, tracker = true } = {}) {
  const chosen = table.settings.tracker_position;
  const edge = isNarrow() && chosen !== "bottom" ? "top" : chosen;
  return {
    id: "map",
    label: t("Map"),
    icon: "map",
    draw: () =>
      h(".stage", { "data-tracker": edge }, tracker && carousel(table, summary), battleMap({ table })),
  };
}
