/** What the dark does to a combatant's rolls. */
import { h } from "../../core/dom.js";
import { button } from "../../ui/controls.js";

/** @param {Table} table @param {string} id */
export const isBlind = (table, id) => table.view.table.crawl.blind.includes(id);

/** A GM corrects here who sees in the dark. @param {Table} table @param {Creature} one */
export function darkNote(table, one) {
  if (!table.view.table.crawl.unlit.includes(one.id)) return null;
  const blind = isBlind(table, one.id);
  const set = { in_sheet: { dark_adapted: blind } };
  return h(
    ".notice.row.wrap.dark-note",
    h("span.grow", blind ? "In the dark: most rolls have disadvantage." : `${one.name} sees in the dark.`),
    table.isGm &&
      one.kind !== "hero" &&
      button(
        blind ? "It is dark-adapted" : "It needs light",
        () => table.send("creature.edit", { creature: one.id, set }),
        { small: true },
      ),
  );
}
