/** The editor for an attack, item, spell or feature: the same on a sheet and in the compendium. */
import { h } from "../../core/dom.js";
import { resource } from "../../core/resource.js";
import { humanize } from "../../core/words.js";
import { loaded, segmented } from "../../ui/controls.js";
import { openForm } from "../../ui/dialogs.js";
import { checkField, field, numberField, select, selectField, textField } from "../../ui/fields.js";
import { boxList, named, withDefaults } from "../../ui/form-lists.js";
import { blocksForm } from "./blocks-form.js";
import {
  chipsField,
  DAMAGE_TYPES,
  descriptionField,
  listField,
  openListField,
  SCHOOLS,
  STATS,
  withChanges,
} from "./form-parts.js";

/** @type {[string, string][]} */
const EFFECTS = [
  ["damage", "Damage"],
  ["healing", "Healing"],
  ["temp_hp", "Temporary HP"],
  ["condition", "Condition"],
  ["save", "Saving throw"],
  ["note", "Note"],
  ["pool", "Pool dice"],
];
/** @type {[string, string][]} */
const ROLES = [
  ["action", "Action"],
  ["feature", "Passive feature"],
  ["attackSequence", "Attack sequence"],
  ["bloodied", "When Bloodied"],
  ["lastStand", "Last Stand"],
];
/** @type {[string, string][]} */
const UPCASTS = [
  ["addFlatDamage", "More damage"],
  ["addDice", "More dice"],
  ["addDC", "Higher DC"],
  ["addTargets", "More targets"],
  ["addRange", "More range"],
  ["addAreaSize", "Larger area"],
];

const ROLLED = ["damage", "healing", "temp_hp"];

export const newAttack = () => ({
  name: "",
  role: "action",
  activation: { actions: 1, effects: [{ kind: "damage", formula: "1d6" }] },
});

/** @param {Table} table @param {string} title @param {Json} original @param {(feature: Json) => unknown} save @param {{monster?: boolean}} options */
export function openFeatureForm(table, title, original, save, { monster = false } = {}) {
  const feature = withDefaults(structuredClone(original), {
    kind: "feature",
    role: "feature",
    activation: {},
    rules: [],
  });
  const activation = withDefaults(feature.activation, { area: "", effects: [] });
  /** @type {ReturnType<typeof resource<any>>} */
  const registry = resource();
  const forms = () => registry("", () => table.query("library.forms"));
  let page = "basics";
  /** @type {Record<string, () => Child>} */
  const pages = {
    basics: () => [
      monster && selectField("Kind", feature, "role", ROLES),
      descriptionField("Description", feature, "description"),
      feature.kind === "item" && itemFields(feature, table.isGm),
      feature.kind === "spell" && spellFields((feature.spell ??= {})),
    ],
    effects: () => [
      h(
        ".form-grid.tight",
        numberField("Actions", activation, "actions", { min: 0 }),
        numberField("Distance", activation, "distance", { min: 0 }),
        numberField("Targets", activation, "targets", { min: 0, placeholder: "1" }),
        selectField("Area", activation, "area", named(["", "circle", "cone", "line", "square", "emanation"])),
        activation.area && numberField("Area size", activation, "area_size", { min: 0 }),
      ),
      h(".row", checkField("Ranged", activation, "ranged"), checkField("Reaction", activation, "reaction")),
      boxList(
        activation.effects,
        ({ kind }) => EFFECTS.find(([id]) => id === kind)?.[1] ?? humanize(kind),
        (effect) => loaded(forms(), (found) => effectFields(effect, found.conditions)),
        "Add an effect",
        () => activation.effects.push({ kind: "damage", formula: "1d6" }),
      ),
    ],
    automation: () => loaded(forms(), (found) => blocksForm(table, feature.rules, found)),
  };
  openForm(
    title,
    "Save",
    () => [
      textField("Name", feature, "name", { required: true, autofocus: !feature.name }),
      segmented(
        "Part",
        [
          ["basics", "Basics"],
          ["effects", "When used"],
          ["automation", "Automation"],
        ],
        page,
        (chosen) => (page = chosen),
      ),
      h(".stack", { key: page }, pages[page]()),
    ],
    () =>
      save(
        monster && original.role === "action" && feature.role === "feature"
          ? withoutPrefill(feature)
          : feature,
      ),
    { wide: true },
  );
}

/** A new attack that was made passive leaves its untouched roll behind. @param {Json} feature */
function withoutPrefill(feature) {
  const [first, ...more] = feature.activation.effects;
  const untouched = first?.kind === "damage" && first.formula === "1d6" && !first.damage_type && !more.length;
  return untouched ? { ...feature, activation: { ...feature.activation, actions: 0, effects: [] } } : feature;
}

/** @param {Json} effect @param {string[]} conditions */
function effectFields(effect, conditions) {
  const { kind } = withDefaults(effect, {
    on: "always",
    branch: null,
    damage_type: "",
    on_miss: "none",
    stat: "strength",
    can_crit: true,
    can_miss: true,
  });
  return [
    h(
      ".form-grid",
      field(
        "Effect",
        select(
          EFFECTS,
          kind,
          (chosen) =>
            Object.assign(effect, { kind: chosen, formula: ROLLED.includes(chosen) ? effect.formula : "" }),
          { "aria-label": "Effect" },
        ),
      ),
      ROLLED.includes(kind) && textField("Formula", effect, "formula", { placeholder: "2d6 + @strength" }),
      kind === "damage" &&
        selectField(
          "Damage type",
          effect,
          "damage_type",
          named([...new Set(["", ...DAMAGE_TYPES, effect.damage_type])]),
        ),
      kind === "condition" && [
        openListField("Condition", effect, "condition", conditions),
        numberField("Rounds", effect, "rounds", { min: 1, placeholder: "Until removed" }),
      ],
      kind === "save" && [
        selectField("Stat", effect, "stat", STATS),
        textField("DC", effect, "formula", { placeholder: "The usual" }),
      ],
      kind === "note" && textField("Text", effect, "text"),
      kind === "pool" && [
        textField("Pool", effect, "pool", { required: true }),
        textField("Dice to add", effect, "formula", { placeholder: "1" }),
      ],
      selectField("Happens", effect, "on", [
        ["always", "Always"],
        ["hit", "On a hit"],
        ["crit", "On a crit"],
        ["miss", "On a miss"],
      ]),
      kind !== "save" &&
        kind !== "pool" &&
        selectField("After a save", effect, "branch", [
          [null, "Either way"],
          ["failed", "Only if failed"],
          ["passed", "Only if passed"],
        ]),
      kind === "damage" &&
        selectField("On a miss", effect, "on_miss", [
          ["none", "No damage"],
          ["half", "Half damage"],
          ["full", "Full damage"],
          ["self", "Hurts the user"],
        ]),
    ),
    kind === "damage" &&
      h(
        ".form-grid",
        checkField("Can crit", effect, "can_crit"),
        checkField("Can miss", effect, "can_miss"),
        checkField("Ignores armor", effect, "ignore_armor"),
        checkField("A save halves it", effect, "half_on_pass"),
      ),
  ];
}

/** @param {Json} feature @param {boolean} secrets */
function itemFields(feature, secrets) {
  const item = withDefaults((feature.item ??= {}), { type: "misc", bulk: "slots" });
  return [
    h(
      ".form-grid",
      selectField(
        "Type",
        item,
        "type",
        named([...new Set(["weapon", "armor", "shield", "consumable", "misc", item.type])]),
      ),
      selectField("Bulk", item, "bulk", [
        ["slots", "Takes slots"],
        ["stackable", "Stacks"],
        ["small", "Small"],
      ]),
      item.bulk === "slots" && numberField("Slots", item, "slots", { min: 0, step: 0.5, placeholder: "1" }),
      item.bulk === "stackable" && numberField("In one slot", item, "stack", { min: 1, placeholder: "1" }),
      textField("Price", item, "price", { placeholder: "10 gp" }),
    ),
    item.type === "weapon" &&
      chipsField("Properties", item, "properties", [
        "light",
        "twoHanded",
        "reach",
        "range",
        "thrown",
        "vicious",
      ]),
    secrets && descriptionField("Secret, for the GM", feature, "secret"),
  ];
}

/** @param {Json} spell */
function spellFields(spell) {
  /** @type {Json[]} */
  const upcasts = (spell.upcasts ??= []);
  /** @param {Json} delta */
  const deltaFields = (delta) =>
    h(
      ".form-grid",
      selectField(
        "Gives",
        delta,
        "operation",
        UPCASTS.some(([id]) => id === delta.operation) ? UPCASTS : [...UPCASTS, ...named([delta.operation])],
      ),
      textField("How much", delta, "value", { placeholder: "2, or 1d6" }),
    );
  return [
    h(
      ".form-grid",
      openListField("School", spell, "school", SCHOOLS),
      numberField("Tier", spell, "tier", { min: 0, max: 9, placeholder: "0 is a cantrip" }),
      listField("Only for classes", spell, "classes"),
    ),
    h(
      ".form-grid",
      checkField("Concentration", spell, "concentration"),
      checkField("Utility spell", spell, "utility"),
      checkField("Secret: the GM hands it out", spell, "secret"),
    ),
    boxList(
      upcasts,
      ({ label }) => label || "Each extra mana",
      (upcast) => upcast.deltas?.map(deltaFields),
      "Add a way to upcast",
      () => upcasts.push({ deltas: [{ operation: "addFlatDamage", value: "2" }] }),
    ),
  ];
}

/** @param {Table} table @param {Creature} creature */
export function newOwnedFeature(table, creature, kind = "feature") {
  const monster = creature.kind !== "hero";
  openFeatureForm(
    table,
    `New for ${creature.name}`,
    monster ? newAttack() : { kind },
    (content) => table.send("feature.add", { creature: creature.id, content }),
    { monster },
  );
}

/** @param {Table} table @param {Creature} creature @param {string} id */
export async function editOwnedFeature(table, creature, id) {
  const read = async () => (await table.query("feature.source", { feature: id })).content;
  const content = await read();
  openFeatureForm(
    table,
    `Edit ${content.name}`,
    content,
    async (edited) =>
      table.send("feature.edit", { feature: id, content: await withChanges(content, edited, await read()) }),
    { monster: creature.kind !== "hero" },
  );
}
