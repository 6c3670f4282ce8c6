import { h } from "../../core/dom.js";
import { segmented, stepper } from "../../ui/controls.js";
import { openForm } from "../../ui/dialogs.js";
import { showPane } from "../../ui/workspace.js";

const RESTS = {
  breath: ["Catch Breath", "A short stop. Each hit die you spend heals its roll plus your STR."],
  camp: ["Make Camp", "A night in the field. Each hit die you spend heals its highest face plus your STR."],
  safe: ["Safe Rest", "A night somewhere safe. All HP, hit dice and mana come back, and 1 Wound heals."],
};

/** @param {Table} table @param {Creature} creature */
export function openRest(table, creature) {
  const { left, sides } = creature.hit_dice;
  let kind = /** @type {keyof typeof RESTS} */ ("breath");
  let spent = Math.min(left, Number(creature.hp < creature.max_hp));
  openForm(
    `${creature.name} rests`,
    "Rest",
    () => [
      segmented(
        "Kind of rest",
        Object.entries(RESTS).map(([id, [name]]) => [/** @type {typeof kind} */ (id), name]),
        kind,
        (chosen) => (kind = chosen),
      ),
      h("p.muted", RESTS[kind][1]),
      kind !== "safe" &&
        h(
          ".row",
          h(
            "span.grow",
            "Hit dice to spend",
            h("small", `${left} left · ${creature.hp} of ${creature.max_hp} HP`),
          ),
          stepper("Hit dice", spent, (count) => (spent = count), {
            min: 0,
            max: left,
            text: `${spent}d${sides}`,
          }),
        ),
    ],
    async () => {
      await table.send("rest.take", {
        creature: creature.id,
        ...(kind === "safe" ? { kind } : { kind: "field", camp: kind === "camp", hit_dice: spent }),
      });
      showPane("cards");
    },
  );
}
