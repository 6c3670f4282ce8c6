/** Asking before one person's work takes the place of another's. */
import { h } from "../core/dom.js";
import { Refusal } from "../core/feedback.js";
import { humanize, t } from "../core/words.js";
import { button } from "./controls.js";
import { openDialog } from "./dialogs.js";

/**
 * Resolves with the chosen value, or undefined if the dialog is closed. The last choice is the safe one.
 * @template T @param {string} title @param {Child} text @param {[T, string][]} choices @returns {Promise<T | undefined>}
 */
export function chosen(title, text, choices) {
  return new Promise((resolve) =>
    openDialog(
      title,
      (close) => [
        h("div.stack", text),
        h(
          ".dialog-actions.answers",
          h(".grow"),
          button(t("Cancel"), close),
          choices.map(([value, label], index) =>
            button(label, () => (resolve(value), close()), { primary: index === choices.length - 1 }),
          ),
        ),
      ],
      { onclose: () => resolve(undefined) },
    ),
  );
}

/**
 * Sends with `namesake` set to `ask`, and if the server meets one, again with the person's choice.
 * Resolves with undefined if they cancel.
 * @template T @param {(namesake: string) => Promise<T>} send @returns {Promise<T | undefined>}
 */
export async function mindingNamesakes(send) {
  try {
    return await send("ask");
  } catch (error) {
    if (!(error instanceof Refusal) || error.code !== "namesake") throw error;
    const choice = await chosen(t("Already here"), error.message, [
      ["replace", t("Replace")],
      ["keep", t("Keep both")],
    ]);
    return choice === undefined ? undefined : send(choice);
  }
}

/** @param {unknown} a @param {unknown} b */
const same = (a, b) => JSON.stringify(a ?? null) === JSON.stringify(b ?? null);

/** @param {unknown} value */
const brief = (value) =>
  typeof value === "number" || (typeof value === "string" && value.length < 40) ? String(value) : "";

/**
 * The fields of `form` that differ from `opened`, which is a copy of it as it was opened. Where `now` shows
 * that someone else has changed the same field, the person chooses whose change stands.
 * @param {Json} opened @param {Json} form @param {Json} now @param {Record<string, string>} labels
 * @returns {Promise<Json>}
 */
export async function changesIn(opened, form, now, labels = {}) {
  let changed = Object.keys({ ...opened, ...form }).filter((key) => !same(opened[key], form[key]));
  const clashing = changed.filter((key) => !same(opened[key], now[key]) && !same(form[key], now[key]));
  if (clashing.length) {
    const lines = clashing.map((key) => {
      const [label, theirs, yours] = [labels[key] ?? t(humanize(key)), brief(now[key]), brief(form[key])];
      return theirs && yours ? t("{label}: now {theirs}, yours {yours}", { label, theirs, yours }) : label;
    });
    const text = [
      h("p", t("While this was open, someone else changed:")),
      h(
        "ul.bullets",
        lines.map((line) => h("li", line)),
      ),
    ];
    const mine = await chosen(t("Changed meanwhile"), text, [
      [true, t("Use mine")],
      [false, t("Keep theirs")],
    ]);
    if (mine === undefined) throw new Refusal("clash", t("Nothing was saved yet."));
    if (!mine) changed = changed.filter((key) => !clashing.includes(key));
  }
  return Object.fromEntries(changed.map((key) => [key, form[key] ?? null]));
}
