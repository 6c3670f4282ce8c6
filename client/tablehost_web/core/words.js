/** The page's language. Text is written in English, and a language's catalog maps it. */

/** @type {Record<string, string>} */
let sentences = Object.create(null);
/** The forms of each sentence that has a plural, in the order of `PLURAL_FORMS`. @type {Record<string, string[]>} */
let plurals = Object.create(null);
let locale = "en";

const PLURAL_FORMS = /** @type {const} */ (["zero", "one", "two", "few", "many", "other"]);
const GAP = /\{\{|\}\}|\{(\w+)(?::([^{}]*))?\}/g;

/** @param {string} language */
export async function useLanguage(language) {
  // eslint-disable-next-line layout/order -- A language is data that is loaded by its name.
  const catalog = language === "en" ? {} : await import(`../languages/${language}.js`);
  // Without a prototype, so that a text such as "constructor" finds nothing.
  sentences = Object.assign(Object.create(null), catalog.default);
  plurals = Object.assign(Object.create(null), catalog.plurals);
  document.documentElement.lang = locale = language;
}

export const pageLanguage = () => locale;

/** `t("{name} joined", { name })` @param {string} text @param {Json} values */
export function t(text, values = {}) {
  return (sentences[text] ?? text).replace(/\{(\w+)\}/g, (mark, name) => values[name] ?? mark);
}

/** The form of a text that fits `count`, which fills its gap `{count}`. @param {string} one @param {string} many @param {number} count */
export const plural = (one, many, count) => say({ key: one, plural: many, values: { count } });

/** A message from the server, in the page's language. Its key is translated and its values are not. @param {Message} message */
export const say = (message) => spoken(message, true);

/** A sentence that the catalog lacks stays English as a whole, with the messages in it. @param {Message} message @param {boolean} translate @returns {string} */
function spoken({ key, values = {}, plural }, translate) {
  const english = plural && values.count !== 1 ? plural : key;
  const found = translate ? (plural ? pluralForm(key, values.count) : sentences[key]) : undefined;
  if (!Object.keys(values).length) return found ?? english;
  const inner = translate && (found !== undefined || !/\p{L}/u.test(key.replace(GAP, "")));
  return (found ?? english).replace(GAP, (mark, name, spec) =>
    name ? filling(values[name] ?? mark, inner, spec) : mark[0],
  );
}

/** Making these takes longer than drawing a small page. @type {Record<string, ReturnType<typeof countingIn>>} */
const counting = {};

/** @param {string} language */
function countingIn(language) {
  const rules = new Intl.PluralRules(language);
  const { pluralCategories } = rules.resolvedOptions();
  return { rules, forms: PLURAL_FORMS.filter((form) => pluralCategories.includes(form)) };
}

/** @param {string} key @param {number} count @returns {string | undefined} */
function pluralForm(key, count) {
  const { rules, forms } = (counting[locale] ??= countingIn(locale));
  // `Intl` counts -1 as one, and the catalogs do not.
  const form = count < 0 ? "other" : rules.select(count);
  return plurals[key]?.[forms.indexOf(form)] ?? plurals[key]?.at(-1);
}

/** @param {Filling} value @param {boolean} translate @param {string} [spec] As in Python's `format`. @returns {string} */
function filling(value, translate, spec) {
  if (Array.isArray(value)) return value.map((item) => filling(item, translate)).join(", ");
  if (typeof value !== "number") return typeof value === "object" ? spoken(value, translate) : value;
  if (spec === ",") return new Intl.NumberFormat(locale).format(value);
  if (spec === "+") return value < 0 ? `${value}` : `+${value}`;
  return String(spec === "g" ? Number(value.toPrecision(6)) : value);
}

/** What a person is told of a refusal. Its `message` is for programs, and may name a setting. @param {Json} refusal @returns {string} */
export const reasonFor = ({ words, message }) => (words ? say(words) : message);

/**
 * Puts an entity that has just arrived into the page's language, in place: the fields that its `words` name,
 * likewise in its parts, and each offer's label. What draws it can then read `title` or `label`. Returns the entity.
 * @template {Json | null} T @param {T} entity
 */
export function worded(entity) {
  if (!entity) return entity;
  for (const [field, words] of Object.entries(entity.words ?? {}))
    if (typeof words?.key === "string") /** @type {Json} */ (entity)[field] = say(words);
    else if (Array.isArray(words))
      /** @type {Json} */ (entity)[field] = words.map((line) => (line.key ? say(line) : line));
  for (const [field, part] of Object.entries(entity))
    if (field === "offers" && Array.isArray(part)) part.forEach(labelOffer);
    else if (field !== "words" && typeof part === "object") worded(part);
  return entity;
}

/** It keeps its key, because a view that was saved for offline use may be read in another language. @param {Json} offer */
function labelOffer(offer) {
  if (offer?.label) offer.label = say((offer.words ??= { key: offer.label }));
}

/** `worded` for a whole view, or an update's changes. @template {Record<string, Json>} T @param {T} view */
export function wordedView(view) {
  for (const entities of Object.values(view)) Object.values(entities).forEach(worded);
  return view;
}

/** `last_stand` and `lastStand` become "Last stand". @param {string} name */
export function humanize(name) {
  const spaced = name
    .replace(/[_-]+/g, " ")
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase();
  return spaced.charAt(0).toUpperCase() + spaced.slice(1);
}

/** @param {number} value */
export const signed = (value) => (value < 0 ? `−${-value}` : `+${value}`);

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** The time of day, with the date unless it is today. @param {number} seconds */
export function when(seconds) {
  const date = new Date(seconds * 1000);
  const today = date.toDateString() === new Date().toDateString();
  return date.toLocaleString(locale, {
    timeStyle: "short",
    dateStyle: today ? undefined : "medium",
  });
}

/** `4:05`, or `1:04:05` from an hour on. @param {number} seconds */
export function countdown(seconds) {
  return new Date(Math.max(0, Math.ceil(seconds)) * 1000)
    .toISOString()
    .slice(11, 19)
    .replace(/^0(0:0?)?/, "");
}
