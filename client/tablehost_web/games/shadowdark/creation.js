/** Making a PC: in one tap, or step by step with the dice on show. */
import { h } from "../../core/dom.js";
import { resource } from "../../core/resource.js";
import { button, loaded, segmented } from "../../ui/controls.js";
import { openForm } from "../../ui/dialogs.js";
import { checkField, selectField, textField } from "../../ui/fields.js";
import { openSheet } from "../../table/creatures/selection.js";
import { newCombatant } from "./editor.js";

/** @param {Table} table @param {Json} [choices] What is left out is rolled. */
export const rollPc = async (table, choices = {}) =>
  openSheet((await table.send("hero.create", choices)).creature);

/** @param {Table} table */
export const rollButtons = (table) => [
  button("Roll a PC", () => rollPc(table), { icon: "dice", primary: true }),
  button("Roll one at level 0", () => rollPc(table, { level: 0 }), { icon: "dice" }),
];

/** @param {Table} table */
function scores(table) {
  const rolled = table.view.rolled_scores[table.you.member];
  const roll = () => table.send("hero.roll_scores");
  if (!rolled) return button("Roll the scores", roll, { icon: "dice" });
  return [
    h(
      ".tiles.scores",
      Object.entries(rolled.scores).map(([stat, score], at) =>
        h(
          ".stat",
          h(
            ".check",
            h("small", stat.toUpperCase()),
            h("strong", score),
            h("small", rolled.faces.slice(3 * at, 3 * at + 3).join("+")),
          ),
        ),
      ),
    ),
    rolled.may_reroll && button("Roll them again", roll, { icon: "dice" }),
  ];
}

/** @param {string} label @param {Json} model @param {string} key @param {Entry[]} entries */
function entryField(label, model, key, entries) {
  /** @type {[string, string][]} */
  const options = entries.map(({ id, name }) => [id, name]);
  const hint = entries.find(({ id }) => id === model[key])?.caption;
  return selectField(label, model, key, [["", "Leave it to chance"], ...options], { hint });
}

/** @param {Table} table */
export function openGuide(table) {
  const choices = { name: "", ancestry: "", class: "", alignment: "", background: "", level: 1, shop: true };
  const catalogue = resource();
  openForm(
    "New PC",
    "Create",
    () => [
      scores(table),
      segmented(
        "Level",
        [
          [0, "Level 0"],
          [1, "Level 1"],
        ],
        choices.level,
        (level) => (choices.level = level),
      ),
      loaded(
        catalogue("", () => table.query("hero.catalogue")),
        (found) => [
          entryField("Ancestry", choices, "ancestry", found.ancestry),
          choices.level > 0 && entryField("Class", choices, "class", found.class),
        ],
      ),
      h(
        ".form-grid",
        textField("Name", choices, "name", { placeholder: "Rolled" }),
        textField("Background", choices, "background", { placeholder: "Rolled" }),
        selectField(
          "Alignment",
          choices,
          "alignment",
          ["", "Lawful", "Neutral", "Chaotic"].map((side) => [side, side || "Rolled"]),
        ),
      ),
      choices.level > 0 && checkField("Spend the starting gold for me", choices, "shop"),
    ],
    () =>
      rollPc(table, {
        ...Object.fromEntries(Object.entries(choices).filter(([, value]) => value !== "")),
        choose: true,
      }),
    { more: (close) => button("Type in a sheet", () => [close(), newCombatant(table, "hero")]) },
  );
}

/** A GM grants level 1, which brings a class. @param {Table} table @param {Creature} pc */
export function openFirstLevel(table, pc) {
  const [choice, catalogue] = [{ class: "starter-fighter" }, resource()];
  /** @type {Entry[]} */
  let classes = [];
  const chosen = () => classes.find(({ id }) => id === choice.class) ?? classes[0];
  openForm(
    `Level 1 for ${pc.name}`,
    "Grant it",
    () =>
      loaded(
        catalogue("", () => table.query("hero.catalogue")),
        (found) => {
          classes = found.class;
          const options = classes.map(({ id, name }) => /** @type {[string, string]} */ ([id, name]));
          choice.class = chosen().id;
          return selectField("Class", choice, "class", options, { hint: chosen().caption });
        },
      ),
    () => table.send("hero.level_up", { creature: pc.id, ...choice, choose: true, expect: 0 }),
  );
}
