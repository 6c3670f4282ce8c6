/** One editor for PCs, monsters, NPCs and templates. */
import { h } from "../../core/dom.js";
import { Refusal, toast } from "../../core/feedback.js";
import { segmented } from "../../ui/controls.js";
import { openForm } from "../../ui/dialogs.js";
import { checkField, numberField, selectField, textField } from "../../ui/fields.js";
import { changesIn, mindingNamesakes } from "../../ui/questions.js";
import { boxList, named, withDefaults } from "../../ui/form-lists.js";
import { openSheet, viewedScene } from "../../table/creatures/selection.js";
import { libraryChanged } from "../../table/library.js";

/** @typedef {{name: string, max_hp: number, sheet: Json}} Draft */

const STATS = ["str", "dex", "con", "int", "wis", "cha"];
const ATTACK = { mode: "attack", quantity: 1, option: 0 };
/** What a clash calls the fields whose names would puzzle a reader. */
const LABELS = {
  max_hp: "Hit points",
  armor: "AC",
  calling: "Class",
  role: "Kind",
  abilities: "Traits",
  spell_bonus: "Casting bonus",
  ...Object.fromEntries(
    STATS.map((stat) => stat.toUpperCase()).flatMap((stat) => [
      [stat, stat],
      [`${stat} modifier`, stat],
    ]),
  ),
};

/** @param {Json} attack */
function attackFields(attack) {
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
    attack.mode !== "casting" && textField("Damage", attack, "damage", { placeholder: "1d8 + STR" }),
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

/** A copy with every default filled in. @param {Json} source @returns {Draft} */
function draftOf({ name, max_hp, sheet }) {
  const draft = structuredClone({ name, max_hp, sheet });
  withDefaults(draft.sheet, {
    role: "monster",
    allegiance: "enemy",
    armor: 10,
    scores: {},
    modifiers: {},
    attacks: [],
    spells: [],
    abilities: [],
  });
  for (const attack of draft.sheet.attacks) withDefaults(attack, ATTACK);
  return draft;
}

/** One entry for each thing that a person edits by itself, such as `STR`. @param {Draft} draft @returns {Json} */
function fieldsOf({ name, max_hp, sheet: { scores, modifiers, ...rest } }) {
  const stats = STATS.flatMap((stat) => [
    [stat.toUpperCase(), scores[stat]],
    [`${stat.toUpperCase()} modifier`, modifiers[stat]],
  ]);
  return { name, max_hp, ...rest, ...Object.fromEntries(stats) };
}

/** What was changed in the editor, as fields of a draft. @param {Json} original @param {Draft} draft @param {Json} source As it is now. */
async function edits(original, draft, source) {
  const now = draftOf(source);
  const { name, max_hp, ...sheet } = await changesIn(
    fieldsOf(draftOf(original)),
    fieldsOf(draft),
    fieldsOf(now),
    LABELS,
  );
  for (const stat of STATS)
    for (const [key, part] of [
      [stat.toUpperCase(), "scores"],
      [`${stat.toUpperCase()} modifier`, "modifiers"],
    ])
      if (key in sheet) {
        sheet[part] = { ...(sheet[part] ?? now.sheet[part]), [stat]: sheet[key] ?? undefined };
        delete sheet[key];
      }
  return { name, max_hp, sheet };
}

/** @param {string} title @param {Json} original @param {(draft: Draft) => unknown} save */
function openEditor(title, original, save) {
  const draft = draftOf(original);
  const { sheet } = draft;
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
        sheet.attacks.push({ ...ATTACK, name: "", damage: "1d6", option: sheet.attacks.length }),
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
      original.character &&
        h(
          "p.notice",
          "This sheet follows from the PC's choices and gear. Change more than the name, hit points, AC, scores, " +
            "alignment or movement, and it becomes a typed-in sheet that no longer does.",
        ),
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
  const source = () => table.query("combatant.source", { creature: id });
  const original = await source();
  openEditor(`Edit ${name}`, original, async (draft) => {
    const { sheet, ...set } = await edits(original, draft, await source());
    await table.send("creature.edit", { creature: id, set: { ...set, in_sheet: sheet } });
  });
}

/** @param {Table} table @param {Json} [original] @param {string} [entry] */
export function editTemplate(table, original = { name: "", max_hp: 6, sheet: {} }, entry) {
  openEditor(entry ? `Edit ${original.name}` : "New template", original, async (draft) => {
    const now = entry ? await table.query("combatant.source", { entry }) : draftOf(original);
    const { name = now.name, max_hp = now.max_hp, sheet } = await edits(original, draft, now);
    const fields = Object.entries({ ...now.sheet, ...sheet }).filter(([, value]) => value !== null);
    const args = { name, max_hp, sheet: Object.fromEntries(fields), entry };
    if (!(await mindingNamesakes((namesake) => table.send("library.save", { ...args, namesake }))))
      throw new Refusal("namesake", "Nothing was saved yet.");
    libraryChanged();
    toast(`${draft.name} is in the library.`);
  });
}

/** @param {Table} table @param {Creature} one */
export const saveAsTemplate = async (table, { id }) =>
  editTemplate(table, await table.query("combatant.source", { creature: id }));
