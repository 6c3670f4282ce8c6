/** A monster's numbers: on its sheet, or as a compendium entry. */
import { h } from "../../core/dom.js";
import { toast } from "../../core/feedback.js";
import { button } from "../../ui/controls.js";
import { openForm } from "../../ui/dialogs.js";
import { checkField, numberField, selectField, textField } from "../../ui/fields.js";
import { boxList, named, withDefaults } from "../../ui/form-lists.js";
import { mindingNamesakes } from "../../ui/questions.js";
import { focus, openSheet, viewedScene, stillPlayed } from "../../table/creatures/selection.js";
import { libraryChanged } from "../../table/library.js";
import { newAttack, openFeatureForm } from "./feature-form.js";
import { chipsField, DAMAGE_TYPES, descriptionField, sheetChanges, STATS } from "./form-parts.js";

/** @type {[string, string][]} */
const KINDS = [
  ["npc", "Monster"],
  ["minion", "Minion"],
  ["solo", "Solo boss"],
];
/** @type {[string, string][]} */
const ARMORS = [
  ["none", "None"],
  ["medium", "Medium: only dice count"],
  ["heavy", "Heavy: half the dice"],
];
const SIZES = named(["tiny", "small", "medium", "large", "huge", "gargantuan"]);

/** @param {Json} block */
function statFields(block) {
  return [
    h(
      ".form-grid",
      block.kind !== "minion" && numberField("Hit points", block, "hp", { required: true, min: 1 }),
      selectField("Armor", block, "armor", ARMORS),
      numberField("Speed", block, "speed", { min: 0 }),
      selectField("Size", block, "size", SIZES),
      textField("Level", block, "level", { placeholder: "1/2" }),
      textField("Type", block, "creature_type", { placeholder: "Undead" }),
      block.kind === "solo" && numberField("Last Stand HP", block, "last_stand_hp", { min: 0 }),
    ),
    h(
      ".form-grid.tight",
      STATS.map(([stat, name]) => numberField(`${name} save`, block.saves, stat, { placeholder: "0" })),
    ),
    h(
      ".form-grid",
      checkField("Flunky", block, "flunky", { hint: "It never crits." }),
      checkField("Brutal", block, "brutal", { hint: "Its highest die is primary." }),
    ),
    h(
      "details",
      h("summary", "Resistances, immunities and vulnerabilities"),
      h(
        ".stack.fold",
        chipsField("Resists", block, "resistances", DAMAGE_TYPES),
        chipsField("Immune to", block, "immunities", DAMAGE_TYPES),
        chipsField("Vulnerable to", block, "vulnerabilities", DAMAGE_TYPES),
      ),
    ),
    descriptionField("Description", block, "description"),
  ];
}

/** Creates it on the table, and opens its sheet for the rest. @param {Table} table */
export function newMonster(table) {
  const form = { name: "", kind: "npc", max_hp: 10, armor: "none", hidden: false };
  const attack = { name: "Attack", formula: "1d6+2" };
  openForm(
    "Create a monster",
    "Create",
    () => [
      textField("Name", form, "name", { required: true, autofocus: true }),
      h(
        ".form-grid",
        selectField("Kind", form, "kind", KINDS),
        form.kind !== "minion" && numberField("Hit points", form, "max_hp", { required: true, min: 1 }),
        selectField("Armor", form, "armor", ARMORS),
      ),
      h(".form-grid", textField("Attack", attack, "name"), textField("Damage", attack, "formula")),
      checkField("Hidden from the players", form, "hidden"),
    ],
    async () => {
      const { creature } = await table.send("creature.create", {
        ...form,
        actions: attack.name ? [attack] : [],
        scene: viewedScene(table)?.id,
      });
      focus.selected = [creature];
      openSheet(creature);
    },
  );
}

/** What the form edits, as it stands now. @param {Table} table @param {Creature} opened @returns {Json} */
function blockOf(table, opened) {
  const [creature, sheet] = [stillPlayed(table, opened), table.view.sheets[opened.id]];
  const copied = [
    "speed",
    "level",
    "creature_type",
    "last_stand_hp",
    "flunky",
    "brutal",
    "resistances",
    "immunities",
    "vulnerabilities",
    "description",
  ];
  return {
    ...Object.fromEntries(copied.map((key) => [key, sheet[key]])),
    name: creature.name,
    kind: creature.kind,
    hp: creature.max_hp,
    armor: creature.armor,
    size: sheet.size_category,
    saves: Object.fromEntries(sheet.saves.map((/** @type {Json} */ { id, bonus }) => [id, bonus])),
  };
}

/** @param {Table} table @param {Creature} creature */
export function editMonster(table, creature) {
  const [opened, block] = [blockOf(table, creature), blockOf(table, creature)];
  async function save() {
    const labels = { hp: "Hit points", last_stand_hp: "Last Stand HP" };
    const { hp, size, ...set } = await sheetChanges(opened, block, blockOf(table, creature), labels);
    const now = table.view.creatures[creature.id];
    if (hp) Object.assign(set, { max_hp: hp }, now?.hp === now?.max_hp && { hp });
    if (size) set.size_category = size;
    if (Object.keys(set).length) await table.send("creature.edit", { creature: creature.id, set });
  }
  openForm(
    `Edit ${creature.name}`,
    "Save",
    () => [textField("Name", block, "name", { required: true }), statFields(block)],
    save,
    { wide: true },
  );
}

/** @param {Table} table @param {Creature} creature */
export async function saveAsEntry(table, creature) {
  if (
    !(await mindingNamesakes((namesake) => table.send("library.save", { creature: creature.id, namesake })))
  )
    return;
  libraryChanged();
  toast(`${creature.name} is in the compendium.`);
}

/** @param {Table} table @param {string} title @param {Json} original @param {(block: Json) => unknown} save */
export function openMonsterForm(table, title, original, save) {
  const block = withDefaults(structuredClone(original), {
    kind: "npc",
    hp: 1,
    armor: "none",
    size: "medium",
    speed: 6,
    saves: {},
    features: [],
  });
  /** @type {Json[]} */
  const features = block.features;
  /** @param {Json} feature */
  const edit = (feature) =>
    openFeatureForm(
      table,
      feature.name ? `Edit ${feature.name}` : "New attack or feature",
      feature,
      (edited) =>
        features.splice(features.includes(feature) ? features.indexOf(feature) : features.length, 1, edited),
      { monster: true },
    );
  openForm(
    title,
    "Save",
    () => [
      h(
        ".form-grid",
        textField("Name", block, "name", { required: true, autofocus: !block.name }),
        selectField("Kind", block, "kind", KINDS),
      ),
      statFields(block),
      boxList(
        features,
        ({ name }) => name,
        (feature) =>
          h(
            ".row",
            h("small.grow", feature.activation?.effects?.[0]?.formula),
            button("Edit", () => edit(feature), { small: true }),
          ),
        "Add an attack or feature",
        () => edit(newAttack()),
      ),
    ],
    () => save(block),
    { wide: true },
  );
}
