/** The left pane: everyone in the order of their turns. */
import { h } from "../../core/dom.js";
import { button, findOffer, menuButton } from "../../ui/controls.js";
import { showPane } from "../../ui/workspace.js";
import { creatureList } from "../../table/creatures/creature-list.js";
import { fighterIds, viewedScene } from "../../table/creatures/selection.js";
import { monstersAtHand } from "../../table/creatures/creature-parts.js";
import { rehearsalItem } from "../../table/rehearsal/dialog.js";
import { spawn } from "../../table/creatures/spawning.js";
import { takesEntries } from "../../table/library.js";
import { openGuide } from "./creation.js";
import { newCombatant } from "./editor.js";
import { openEncounters } from "./encounters.js";
import { loadParty, openPaste, saveParty } from "./library.js";

/** The open encounter's name, unless the monsters are those of a map that it was not made for. @param {Table} table */
function listName(table) {
  const [open, scene] = [table.view.table.encounter, viewedScene(table)];
  const stocked =
    scene && table.all("creatures").some((one) => one.kind !== "hero" && one.scene === scene.id);
  return stocked && scene.id !== open?.scene ? scene.name : table.view.encounters[open?.id]?.name;
}

/** @param {Table} table */
export function initiativePane(table) {
  const fighters = fighterIds(table);
  const wavering = (table.isGm ? table.all("creatures") : []).filter(
    (one) => findOffer(one, "morale.check") && (!fighters.length || fighters.includes(one.id)),
  );
  return h(
    ".creature-list",
    table.isGm
      ? takesEntries(
          (entry) =>
            ["party", "monster"].includes(entry.kind) &&
            (entry.kind === "party" ? loadParty : spawn)(table, entry),
        )
      : {},
    creatureList({
      table,
      inTurnOrder: true,
      tools: table.isGm && [
        button(h("span", listName(table)), () => openEncounters(table), {
          icon: "down",
          small: true,
          title: "Encounters",
          class: { "encounter-name": true },
        }),
        button("Add", () => showPane("library"), { icon: "plus", small: true }),
        menuButton("More to add", () => [
          { label: "Paste a stat block", icon: "copy", run: () => openPaste(table) },
          { label: "New monster or NPC", icon: "skull", run: () => newCombatant(table, "npc") },
          { label: "New PC", icon: "person", run: () => openGuide(table) },
          { label: "Save the party", icon: "people", run: () => saveParty(table) },
          { label: "The party rests", icon: "moon", run: () => table.send("rest.take") },
          rehearsalItem(table, () => monstersAtHand(table)),
        ]),
      ],
      summary: ({ armor, allegiance, kind, initiative }) => [
        armor !== undefined && h("small", `AC ${armor}`),
        allegiance !== (kind === "hero" ? "ally" : "enemy") && h("span.tag", allegiance),
        initiative !== undefined && h("b.initiative", { title: "Initiative" }, initiative),
      ],
    }),
    wavering.length > 0 &&
      h(
        ".selection-bar.row",
        { role: "status" },
        h(
          "span.grow",
          wavering.length > 1 ? `${wavering.length} enemies waver.` : `${wavering[0].name} wavers.`,
        ),
        button(
          "Check morale",
          () => table.send("morale.check", { creatures: wavering.map(({ id }) => id) }),
          { primary: true },
        ),
      ),
  );
}
