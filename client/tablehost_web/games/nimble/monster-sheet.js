/** The lower part of a monster's sheet. */
import { h } from "../../core/dom.js";
import { button } from "../../ui/controls.js";
import { richText } from "../../table/rich-text.js";
import { rollOptions, statsAndSaves } from "./checks.js";
import { openPicker } from "./compendium-picker.js";
import { newOwnedFeature } from "./feature-form.js";
import { featureList, featuresOf, mayEdit } from "./features.js";
import { editMonster, saveAsEntry } from "./monster-form.js";

/** @param {Table} table @param {Creature} creature @returns {MenuItems} */
export const monsterMenu = (table, creature) => [
  mayEdit(table, creature) && { label: "Edit stats", icon: "edit", run: () => editMonster(table, creature) },
  table.isGm && { label: "Save to the compendium", icon: "book", run: () => saveAsEntry(table, creature) },
];

/** @param {Json} sheet */
export function defenses(sheet) {
  const kinds = {
    Resists: sheet.resistances,
    "Immune to": sheet.immunities,
    "Vulnerable to": sheet.vulnerabilities,
  };
  return Object.entries(kinds).map(
    ([label, types]) => types.length > 0 && h("small", `${label} ${types.join(", ")}.`),
  );
}

/** @param {Table} table @param {Creature} creature @param {Json} sheet */
export function monsterBody(table, creature, sheet) {
  const features = featuresOf(table, creature);
  return [
    h(
      "div",
      h("small", sheet.armor_text),
      sheet.traits.map((/** @type {string} */ trait) => h("small", trait)),
      defenses(sheet),
    ),
    features.length ? featureList(table, creature, features) : h("p.muted", "No attacks or features yet."),
    mayEdit(table, creature) &&
      h(
        ".row.wrap",
        button("New attack or feature", () => newOwnedFeature(table, creature), {
          icon: "plus",
          small: true,
        }),
        button("From the compendium", () => openPicker(table, creature, "feature,spell,item"), {
          small: true,
        }),
        button("Edit stats", () => editMonster(table, creature), { icon: "edit", small: true }),
      ),
    statsAndSaves(table, creature, sheet),
    table.controls(creature.owner) && rollOptions(table),
    richText(table, sheet.description),
  ];
}
