/** Fields that Nimble's editors share. */
import { h } from "../../core/dom.js";
import { humanize } from "../../core/words.js";
import { chip, toggled } from "../../ui/controls.js";
import { field, select, textField } from "../../ui/fields.js";
import { named } from "../../ui/form-lists.js";
import { changesIn } from "../../ui/questions.js";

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

export const SCHOOLS = ["fire", "ice", "lightning", "necrotic", "radiant", "wind"];

/** By model, the fields for which "Another…" is chosen. @type {WeakMap<Json, Set<string>>} */
const making = new WeakMap();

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

/** @param {string} label @param {Json} model @param {string} key @param {string[]} values @param {(value: string) => string} name */
export function chipsField(label, model, key, values, name = humanize) {
  /** @type {string[]} */
  const chosen = model[key] ?? [];
  return h(
    "fieldset.whole",
    h("legend", label),
    h(
      ".row.wrap",
      [...new Set([...values, ...chosen])].map((value) =>
        chip(name(value), chosen.includes(value), () => (model[key] = toggled(chosen, value))),
      ),
    ),
  );
}

/** A form's fields, with those inside its mappings as `stats.will`. @param {Json} form @returns {Json} */
const flattened = (form) =>
  Object.fromEntries(
    Object.entries(form).flatMap(([key, value]) =>
      value?.constructor === Object
        ? Object.entries(value).map(([inner, held]) => [`${key}.${inner}`, held])
        : [[key, value]],
    ),
  );

/**
 * Like `changesIn`, but of a mapping it gives only the keys that changed, as `creature.edit` takes them.
 * A number that was cleared is 0.
 * @param {Json} opened @param {Json} form @param {Json} now @param {Record<string, string>} names
 */
export async function sheetChanges(opened, form, now, names) {
  const labels = Object.keys(flattened(form)).map((path) => [
    path,
    names[path] ?? path.split(".").map(humanize).join(": "),
  ]);
  const changes = await changesIn(
    flattened(opened),
    flattened(form),
    flattened(now),
    Object.fromEntries(labels),
  );
  /** @type {Json} */
  const set = {};
  for (const [path, value] of Object.entries(changes)) {
    const [key, inner] = path.split(".");
    set[key] = inner ? { ...set[key], [inner]: value ?? 0 } : (value ?? 0);
  }
  return set;
}

/** Content is saved whole, so the form's changes are laid over what is stored by now. @param {Json} opened @param {Json} form @param {Json} now */
export async function withChanges(opened, form, now) {
  const labels = {
    activation: "When used",
    rules: "Automation",
    features: "Attacks and features",
    hp: "Hit points",
  };
  const merged = { ...now, ...(await changesIn(opened, form, now, labels)) };
  return Object.fromEntries(Object.entries(merged).filter(([, value]) => value !== null));
}

/** A list of the known values, and a field for one that the table makes up.
 * @param {string} label @param {Json} model @param {string} key @param {string[]} known */
export function openListField(label, model, key, known) {
  const value = model[key] ?? "";
  const madeUp = making.get(model)?.has(key) || (value !== "" && !known.includes(value.toLowerCase()));
  /** @type {[string | null, string][]} */
  const options = [["", "Choose…"], ...named(known), [null, "Another…"]];
  /** @param {string | null} picked */
  function pick(picked) {
    making.set(model, new Set(picked === null ? [key] : []));
    model[key] = picked ?? "";
  }
  return [
    field(label, select(options, madeUp ? null : value.toLowerCase(), pick)),
    madeUp && textField("Its name", model, key, { required: true }),
  ];
}
