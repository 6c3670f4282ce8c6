/** Fields that Nimble's editors share. */
import { h } from "../../core/dom.js";
import { humanize } from "../../core/words.js";
import { chip, toggled } from "../../ui/controls.js";
import { field } from "../../ui/fields.js";

/** @type {[string, string][]} */
export const STATS = [
  ["strength", "STR"],
  ["dexterity", "DEX"],
  ["intelligence", "INT"],
  ["will", "WIL"],
];
export const DAMAGE_TYPES =
  "acid bludgeoning cold fire force lightning necrotic piercing poison psychic radiant slashing thunder".split(
    " ",
  );

/** A description as plain lines. Its formatting is kept unless the text is changed. @param {string} label @param {Json} model @param {string} key */
export function descriptionField(label, model, key) {
  /** @param {HTMLTextAreaElement} area */
  function fill(area) {
    const spaced = (model[key] ?? "").replace(/<\/(p|li|h\d|tr)>|<br>/g, "$&\n");
    area.value = new DOMParser().parseFromString(spaced, "text/html").body.textContent?.trim() ?? "";
  }
  return field(
    label,
    h("textarea", {
      rows: 3,
      ref: fill,
      oninput: (_, area) => (model[key] = area.value.replaceAll("&", "&amp;").replaceAll("<", "&lt;")),
    }),
  );
}

/** A list typed with commas. @param {string} label @param {Json} model @param {string} key @param {(word: string) => unknown} read */
export function listField(label, model, key, read = String) {
  /** @param {string} text */
  const parse = (text) =>
    text
      .split(",")
      .map((word) => word.trim())
      .filter(Boolean)
      .map(read);
  return field(
    label,
    h("input", {
      placeholder: "Separated by commas",
      ref: (input) => (input.value = [model[key] ?? []].flat().join(", ")),
      oninput: (_, input) => (model[key] = parse(input.value)),
    }),
  );
}

/** @param {string} label @param {Json} model @param {string} key @param {string[]} values */
export function chipsField(label, model, key, values) {
  /** @type {string[]} */
  const chosen = model[key] ?? [];
  return h(
    "fieldset.whole",
    h("legend", label),
    h(
      ".row.wrap",
      [...new Set([...values, ...chosen])].map((value) =>
        chip(humanize(value), chosen.includes(value), () => (model[key] = toggled(chosen, value))),
      ),
    ),
  );
}
