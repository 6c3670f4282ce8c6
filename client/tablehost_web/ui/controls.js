/** Buttons and other small parts of the design system. */
import { component, h, redraw } from "../core/dom.js";
import { perform } from "../core/feedback.js";
import { noteAction } from "../core/double-tap.js";
import { t } from "../core/words.js";
import { openMenu } from "./dialogs.js";
import { icon } from "./icons.js";

/** @typedef {Props & {icon?: string, primary?: boolean, danger?: boolean, small?: boolean}} ButtonOptions */

/** @param {Child} label @param {Props["onclick"]} onclick @param {ButtonOptions} options */
export function button(label, onclick, { icon: name, primary, danger, small, ...props } = {}) {
  return h(
    "button",
    { type: "button", onclick, class: { primary, danger, small }, ...props },
    name && icon(name),
    label,
  );
}

/** @param {string} name @param {string} label @param {Props["onclick"]} onclick @param {Props} props */
export function iconButton(name, label, onclick, props = {}) {
  return h(
    "button.icon-button",
    { type: "button", onclick, "aria-label": label, "data-tip": label, ...props },
    icon(name),
  );
}

/** @param {string} label @param {() => MenuItems} items */
export function menuButton(label, items, name = "more") {
  return iconButton(name, label, (_, anchor) => openMenu(anchor, items()), { "aria-haspopup": "menu" });
}

/** A button for a command that the server offers. @param {Table} table @param {Offer} offer @param {ButtonOptions} options */
export function offerButton(table, offer, options = {}) {
  return (
    table.plays &&
    button(offer.label, () => table.accept(offer), { key: offer.name + offer.label, ...options })
  );
}

/** @param {{offers?: Offer[]} | undefined} entity @param {string} name */
export const findOffer = (entity, name) => entity?.offers?.find((offer) => offer.name === name);

/** One choice out of a few. @template T @param {string} label @param {[T, Child][]} options @param {T} value @param {(value: T) => unknown} pick */
export function segmented(label, options, value, pick) {
  return h(
    ".segmented",
    { role: "group", "aria-label": label },
    options.map(([option, text]) => button(text, () => pick(option), { "aria-pressed": option === value })),
  );
}

/** Something to switch on or off among its kind. @param {Child} label @param {boolean} on @param {Props["onclick"]} toggle @param {Props} props */
export function chip(label, on, toggle, props = {}) {
  /** A double tap would switch it back. @type {Props["onclick"]} */
  const onclick = (event, element) => (noteAction(), toggle?.(event, element));
  return h("button.chip", { type: "button", "aria-pressed": on, onclick, ...props }, label);
}

/** The list with `items` in place of the one at `index`. @template T @param {T[]} list @param {number} index @param {T[]} items */
export const spliced = (list, index, ...items) => [
  ...list.slice(0, index),
  ...items,
  ...list.slice(index + 1),
];

/** The list with `value` added, or removed if it is there. @template T @param {T[]} list @param {T} value */
export const toggled = (list, value) =>
  list.includes(value) ? list.filter((other) => other !== value) : [...list, value];

/** @param {string} label @param {number} value @param {(value: number, by: number) => unknown} change @param {{min?: number, max?: number, text?: Child}} options */
export function stepper(label, value, change, options = {}) {
  return counter({ label, value, change, ...options });
}

/** While answers are owed it counts on from the last tap, so that none is lost on a slow link. */
const counter = component(
  /** @param {{label: string, value: number, change: (value: number, by: number) => unknown, min?: number, max?: number, text?: Child}} _ */
  (_) => {
    let [owed, asked] = [0, 0];
    return ({ label, value, change, min = -Infinity, max = Infinity, text = value }) => {
      const now = () => (owed ? asked : value);
      /** @param {number} by @returns {Props["onclick"]} */
      const step = (by) => (_, tapped) => {
        asked = now() + by;
        const answer = perform(tapped.parentElement, () => change(asked, by));
        if (!(answer instanceof Promise)) return;
        owed++;
        answer.finally(() => (owed--, redraw()));
      };
      return h(
        ".stepper",
        { role: "group", "aria-label": label, "data-counter": true },
        iconButton("minus", t("{label}: less", { label }), step(-1), {
          disabled: now() <= min,
          "data-tip": null,
        }),
        h("span", now() === value ? text : now()),
        iconButton("plus", t("{label}: more", { label }), step(1), {
          disabled: now() >= max,
          "data-tip": null,
        }),
      );
    };
  },
);

/** A bar; show the numbers beside it. @param {number} value @param {number} max @param {string} tone `healthy`, `bloodied`, `down` or `mana` */
export function meter(value, max, tone) {
  return h(
    "span.meter",
    { "data-tone": tone, "aria-hidden": true },
    h("i", { style: { width: `${Math.min(100, (100 * value) / (max || 1))}%` } }),
  );
}

/** @param {string} label @param {number} left @param {number} max */
export function pips(label, left, max) {
  const text = `${label}: ${left}/${max}`;
  return h(
    "span.pips",
    { role: "img", "aria-label": text, "data-tip": text },
    Array.from({ length: Math.min(12, Math.max(left, max)) }, (_, index) =>
      h("i", { class: { spent: index >= left } }),
    ),
  );
}

/** What an empty list says: why it is empty and what to do next. @param {string} name @param {string} text @param {Child[]} actions */
export function empty(name, text, ...actions) {
  return h(".empty", icon(name), h("p", text), h(".row.wrap", actions));
}

/** Draws fetched data once it is there. @template T @param {{data?: T, error?: string}} state @param {(data: T) => Child} draw */
export function loaded({ data, error }, draw) {
  return [
    error && h("p.notice.danger", { role: "alert" }, error),
    data === undefined ? !error && h("p.muted", t("Loading…")) : draw(data),
  ];
}
