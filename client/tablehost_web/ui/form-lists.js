/** Parts for editors of nested content. */
import { h } from "../core/dom.js";
import { humanize, t } from "../core/words.js";
import { button, iconButton } from "./controls.js";

/** @param {string[]} values @returns {[string, string][]} */
export const named = (values) => values.map((value) => [value, humanize(value) || t("None")]);

/** Stored content leaves out what is at its default. @param {Json} model @param {Json} defaults */
export function withDefaults(model, defaults) {
  for (const [key, value] of Object.entries(defaults)) model[key] ??= value;
  return model;
}

/** @type {WeakMap<Json, number>} */
const keys = new WeakMap();
let made = 0;

/**
 * A list of boxes, each of which can be removed.
 * @param {Json[]} items @param {(item: Json) => string} title @param {(item: Json) => Child} draw
 * @param {string} addLabel @param {Props["onclick"]} add
 */
export function boxList(items, title, draw, addLabel, add) {
  return h(
    ".stack.whole",
    items.map((item, index) => {
      if (!keys.has(item)) keys.set(item, ++made);
      return h(
        ".box.stack",
        { key: keys.get(item), role: "group", "aria-label": title(item) },
        h(
          ".row",
          h("strong.grow", title(item)),
          iconButton("trash", t("Remove {name}", { name: title(item) }), () => items.splice(index, 1)),
        ),
        draw(item),
      );
    }),
    h(".row", button(addLabel, add, { icon: "plus", small: true })),
  );
}
