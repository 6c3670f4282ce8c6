/** One editor for PCs, monsters, NPCs and templates. */
import { h } from "../../core/dom.js";
import { toast } from "../../core/feedback.js";
import { segmented } from "../../ui/controls.js";
import { openForm } from "../../ui/dialogs.js";
import { checkField, numberField, selectField, textField } from "../../ui/fields.js";
import { boxList, named, withDefaults } from "../../ui/form-lists.js";
import { openSheet, viewedScene } from "../../table/creatures/selection.js";
import { libraryChanged } from "../../table/library.js";

/** @typedef {{name: string, max_hp: number, sheet: Json}} Draft */

const STATS = ["str", "dex", "con", "int", "wis", "cha"];

/** @param {Json} attack */
function attackFields(attack) {
  withDefaults(attack, { mode: "attack", quantity: 1, option: 0 });
  return h(
    ".form-grid",
    textField("Name", attack, "name", { required: true }),
    selectField("Kind", attack, "mode", [
      ["attack", "Rolls to hit"],
      ["trait", "Uses a trait"],
      ["casting", "Casts spells"],
    ]),
    attack.mode === "attack" && [
      numberField("Bonus", attack, "bonus", { placeholder: "0" }),
      textField("Range", attack, "range", { placeholder: "close" }),
      textField("Rider", attack, "rider", { placeholder: "poison" }),
    ],
    attack.mode !== "casting" && textField("Damage", attack, "damage", { placeholder: "1d6+1" }),
    numberField("How many", attack, "quantity", { min: 1 }),
    numberField("Group", attack, "option", { min: 0, hint: "Attacks of one group go together." }),
  );
}

/** @param {Json} spell */
const spellFields = (spell) => [
  h(
    ".form-grid",
    textField("Name", spell, "name", { required: true }),
    numberField("DC", spell, "dc", { placeholder: "11", hint: "10 + its tier" }),
    textField("Dice", spell, "damage", { placeholder: "2d6" }),
    textField("Range", spell, "range"),
  ),
  checkField("The dice heal", spell, "healing"),
  textField("Description", spell, "description", { rows: 2 }),
];

/** @param {string} title @param {Json} original @param {(draft: Draft) => unknown} save */
function openEditor(title, original, save) {
  /** @type {Draft} */
  const draft = structuredClone({ name: original.name, max_hp: original.max_hp, sheet: original.sheet });
  const sheet = withDefaults(draft.sheet, {
    role: "monster",
    allegiance: "enemy",
    armor: 10,
    scores: {},
    modifiers: {},
    attacks: [],
    spells: [],
    abilities: [],
  });
  const pc = sheet.role === "pc";
  const scored = pc || Object.keys(sheet.scores).length > 0;
  let page = "Basics";
  /** @param {Json} part */
  const nameOf = ({ name }) => name || "New";
  /** @param {string} stat @returns {Props} */
  const score = (stat) => ({
    placeholder: "10",
    oninput(_, input) {
      sheet.scores[stat] = input.value === "" ? undefined : Number(input.value);
      delete sheet.modifiers[stat];
    },
  });
  /** @type {Record<string, () => Child>} */
  const pages = {
    Basics: () => [
      h(
        ".form-grid",
        numberField("Hit points", draft, "max_hp", { required: true, min: 1 }),
        numberField("AC", sheet, "armor", { required: true }),
        numberField("Level", sheet, "level", { min: 0 }),
        pc
          ? [textField("Ancestry", sheet, "ancestry"), textField("Class", sheet, "calling")]
          : selectField("Kind", sheet, "role", [
              ["monster", "Monster"],
              ["npc", "NPC"],
            ]),
        selectField("Allegiance", sheet, "allegiance", named(["ally", "enemy", "neutral"])),
        textField("Alignment", sheet, "alignment"),
        textField("Movement", sheet, "movement", { placeholder: "near" }),
      ),
      h(
        "fieldset",
        h("legend", scored ? "Scores" : "Modifiers"),
        h(
          ".form-grid.tight",
          STATS.map((stat) =>
            scored
              ? numberField(stat.toUpperCase(), sheet.scores, stat, score(stat))
              : numberField(stat.toUpperCase(), sheet.modifiers, stat, { placeholder: "0" }),
          ),
        ),
      ),
      textField("Description", sheet, "description", { rows: 2 }),
    ],
    Attacks: () =>
      boxList(sheet.attacks, nameOf, attackFields, "Add an attack", () =>
        sheet.attacks.push({ name: "", damage: "1d6", option: sheet.attacks.length }),
      ),
    Spells: () => [
      h(".form-grid", numberField("Casting bonus", sheet, "spell_bonus", { placeholder: "0" })),
      boxList(sheet.spells, nameOf, spellFields, "Add a spell", () => sheet.spells.push({ name: "" })),
    ],
    Traits: () =>
      boxList(
        sheet.abilities,
        nameOf,
        (trait) => [
          textField("Name", trait, "name", { required: true }),
          textField("Description", trait, "description", { rows: 2 }),
        ],
        "Add a trait",
        () => sheet.abilities.push({ name: "" }),
      ),
  };
  openForm(
    title,
    "Save",
    () => [
      textField("Name", draft, "name", { required: true, autofocus: !original.name }),
      segmented(
        "Part",
        Object.keys(pages).map((name) => [name, name]),
        page,
        (chosen) => (page = chosen),
      ),
      h(".stack", { key: page }, pages[page]()),
    ],
    () => save(draft),
    { wide: true },
  );
}

/** @param {Table} table @param {"hero" | "npc"} kind */
export function newCombatant(table, kind) {
  const sheet = kind === "hero" ? { role: "pc", allegiance: "ally", level: 1, movement: "near" } : {};
  openEditor(
    kind === "hero" ? "New PC" : "New monster or NPC",
    { name: "", max_hp: 6, sheet },
    async (draft) =>
      openSheet(
        (await table.send("creature.create", { ...draft, kind, scene: viewedScene(table)?.id })).creature,
      ),
  );
}

/** @param {Table} table @param {Creature} one */
export async function editCombatant(table, { id, name }) {
  openEditor(`Edit ${name}`, await table.query("combatant.source", { creature: id }), (draft) =>
    table.send("creature.edit", {
      creature: id,
      set: { ...draft, name: draft.name === name ? undefined : draft.name },
    }),
  );
}

/** @param {Table} table @param {Json} [original] @param {string} [entry] */
export function editTemplate(table, original = { name: "", max_hp: 6, sheet: {} }, entry) {
  openEditor(entry ? `Edit ${original.name}` : "New template", original, async (draft) => {
    await table.send("library.save", { ...draft, entry });
    libraryChanged();
    toast(`${draft.name} is in the library.`);
  });
}

/** @param {Table} table @param {Creature} one */
export const saveAsTemplate = async (table, { id }) =>
  editTemplate(table, await table.query("combatant.source", { creature: id }));
