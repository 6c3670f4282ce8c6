/** Dialogs and menus. They are drawn with the page, so they stay current and no update closes them. */
import { h, redraw, renderOnce } from "../core/dom.js";
import { noteAction } from "../core/double-tap.js";
import { float, perform, place, sink } from "../core/feedback.js";
import { t } from "../core/words.js";
import { icon } from "./icons.js";

/** @typedef {{wide?: boolean, onclose?: () => void}} DialogOptions */

/** @type {Map<number, () => Child>} */
const open = new Map();
let opened = 0;

export const layers = () => [...open.values()].map((draw) => draw());

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/** Returns the way to close it. @param {string} title @param {(close: () => void) => Child} draw @param {DialogOptions} options */
export function openDialog(title, draw, { wide, onclose } = {}) {
  noteAction(); // A second tap would open another, or hit something in this one.
  const key = ++opened;
  /** @type {HTMLDialogElement | undefined} */
  let element;
  function close() {
    element?.close();
    if (open.delete(key)) onclose?.();
    redraw();
  }
  open.set(key, () =>
    h(
      "dialog",
      {
        key,
        class: { wide },
        "aria-labelledby": `dialog-${key}`,
        onclose: close,
        ref: (dialog) => void (element = dialog).showModal(),
      },
      h(
        ".dialog-head",
        h("h2", { id: `dialog-${key}` }, title),
        h("button.icon-button", { type: "button", "aria-label": t("Close"), onclick: close }, icon("close")),
      ),
      h(".dialog-body.stack", draw(close)),
    ),
  );
  redraw();
  return close;
}

/**
 * A dialog that closes once `submit` has succeeded. After a refusal it stays, with what was typed.
 * @param {string} title @param {string} action @param {() => Child} draw @param {() => unknown} submit
 * @param {DialogOptions & {danger?: boolean, more?: (close: () => void) => Child}} options
 */
export function openForm(title, action, draw, submit, { danger, more, ...options } = {}) {
  return openDialog(
    title,
    (close) =>
      h(
        "form.stack",
        {
          onsubmit: async () => {
            await submit();
            close();
          },
        },
        draw(),
        h(
          ".dialog-actions",
          more?.(close),
          h(".grow"),
          h("button", { type: "button", onclick: close }, t("Cancel")),
          h("button.primary", { class: { danger } }, action),
        ),
      ),
    options,
  );
}

/**
 * Once `stands` is false, the question goes away as if it had been cancelled.
 * @param {string} title @param {Child} text @param {string} action @param {() => unknown} stands @returns {Promise<boolean>}
 */
export function confirmed(title, text, action, stands = () => true) {
  return new Promise((resolve) => {
    function draw() {
      if (!stands()) queueMicrotask(close);
      return h("div", text);
    }
    const close = openForm(title, action, draw, () => resolve(true), {
      danger: true,
      onclose: () => resolve(false),
    });
  });
}

/** A chosen item's refusal shows at `anchor`. @param {HTMLElement} anchor @param {MenuItems} items */
export function openMenu(anchor, items) {
  const menu = Object.assign(float("menu"), { role: "menu" });
  const watching = new AbortController();
  function close() {
    watching.abort();
    if (menu.contains(document.activeElement)) anchor.focus({ preventScroll: true });
    sink(menu);
  }
  for (const name of ["pointerdown", "focusin"])
    addEventListener(name, ({ target }) => menu.contains(/** @type {Node} */ (target)) || close(), {
      capture: true,
      signal: watching.signal,
    });
  const buttons = items.flatMap((item) => {
    if (!item) return [];
    const entry = Object.assign(document.createElement("button"), {
      type: "button",
      role: "menuitem",
      className: item.danger ? "danger" : "",
    });
    renderOnce(entry, [item.icon && icon(item.icon), item.label]);
    entry.onclick = () => {
      close();
      Promise.resolve(perform(anchor, () => item.run(anchor))).then(redraw);
      redraw();
    };
    return entry;
  });
  menu.append(...buttons);
  menu.onkeydown = (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step && event.key !== "Escape") return;
    event.preventDefault();
    if (!step) return close();
    buttons
      .at((buttons.findIndex((entry) => entry === document.activeElement) + step) % buttons.length)
      ?.focus();
  };
  place(menu, anchor.getBoundingClientRect());
  buttons[0]?.focus();
}
