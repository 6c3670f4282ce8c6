/** Everyone at the table. A GM runs monsters from their rows. */
import { h } from "../../core/dom.js";
import { button } from "../../ui/controls.js";
import { showPane } from "../../ui/workspace.js";
import { creatureList } from "../../table/creatures/creature-list.js";
import { spawn } from "../../table/creatures/spawning.js";
import { takesEntries } from "../../table/library.js";
import { editCreature, newCreature } from "./editor.js";
import { rollButtons } from "./rolling.js";
import { counters } from "./sheet.js";

/** @param {Table} table */
export function creaturesPane(table) {
  return h(
    ".creature-list",
    table.isGm ? takesEntries((entry) => spawn(table, entry)) : {},
    creatureList({
      table,
      inTurnOrder: true,
      tools: table.isGm && [
        button("Monster", () => newCreature(table, "npc"), { icon: "plus", small: true }),
        button("Hero", () => newCreature(table, "hero"), { icon: "plus", small: true }),
        button("Saved monsters", () => showPane("library"), { icon: "book", small: true }),
      ],
      summary: ({ initiative }) =>
        initiative !== undefined && h("b.initiative", { title: "Initiative" }, initiative),
      details: (creature) => [
        rollButtons(table, creature),
        counters(table, creature),
        creature.notes && h("p.typed.muted", creature.notes),
        h(
          ".row",
          button("Edit", () => editCreature(table, creature), { icon: "edit", small: true }),
        ),
      ],
    }),
  );
}
