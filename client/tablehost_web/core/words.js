/** The page's language. Text is written in English, and a language's file maps it. */

/** @type {Record<string, string>} */
let words = {};

/** @param {string} language */
export async function useLanguage(language) {
  // eslint-disable-next-line layout/order -- A language is data that is loaded by its name.
  words = language === "en" ? {} : (await import(`../languages/${language}.js`)).default;
  document.documentElement.lang = language;
}

/** `t("{name} joined", { name })` @param {string} text @param {Json} values */
export function t(text, values = {}) {
  return (words[text] ?? text).replace(/\{(\w+)\}/g, (mark, name) => values[name] ?? mark);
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
  return date.toLocaleString(document.documentElement.lang, {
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
