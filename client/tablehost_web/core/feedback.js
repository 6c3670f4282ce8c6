/** Tells a person what became of a click: a busy button, a refusal where they clicked, a toast, a tooltip. */
import { noteAction } from "./double-tap.js";

const REFUSAL_MS = 8000;
const TOAST_MS = 6000;
const GAP = 8;
/** @type {Map<string, HTMLElement>} */
const floating = new Map();

/** The server, or the page on its behalf, said no. The message is written for people. */
export class Refusal extends Error {
  /** @param {string} code @param {string} message @param {Json} values */
  constructor(code, message, values = {}) {
    super(message);
    this.code = code;
    this.values = values;
  }
}

/**
 * Runs what a person asked for at `anchor`. The promise that it returns for slow work never rejects.
 * @param {Element} anchor @param {() => unknown} work
 */
export function perform(anchor, work) {
  try {
    const result = work();
    if (!(result instanceof Promise)) return result;
    noteAction();
    const box = anchor.getBoundingClientRect();
    anchor.ariaBusy = "true";
    return result
      .catch((error) => showFailure(anchor.isConnected ? anchor.getBoundingClientRect() : box, error))
      .finally(() => (anchor.ariaBusy = null));
  } catch (error) {
    return showFailure(anchor.getBoundingClientRect(), error);
  }
}

/** @param {DOMRect} box @param {unknown} error */
function showFailure(box, error) {
  if (!(error instanceof Refusal)) reportError(error);
  const text = error instanceof Error ? error.message : String(error);
  const said = [...topLayer().querySelectorAll(".notice[role=alert]")].find(
    (one) => one.textContent === text,
  );
  if (said) return said.scrollIntoView({ block: "nearest" });
  const bubble = float("refusal", text);
  bubble.role = "alert";
  place(bubble, box);
  setTimeout(sink, REFUSAL_MS, bubble);
  for (const name of ["pointerdown", "input"])
    addEventListener(name, () => sink(bubble), { once: true, capture: true });
}

/**
 * A passing message, with one thing to do about it. Returns the way to take it down early.
 * @param {string} text @param {{label: string, run: () => unknown}} [action]
 */
export function toast(text, action) {
  const bubble = float("toast", text);
  bubble.role = "status";
  if (action) {
    const button = bubble.appendChild(document.createElement("button"));
    button.textContent = action.label;
    button.onclick = () => {
      perform(button, action.run);
      sink(bubble);
    };
  }
  setTimeout(sink, action ? 2 * TOAST_MS : TOAST_MS, bubble);
  dock(bubble);
  return () => sink(bubble);
}

/** Keeps a toast over a title, where no control is, as dialogs come and go under it. @param {HTMLElement} bubble */
function dock(bubble) {
  if (bubble !== floating.get("toast")) return;
  if (bubble.parentElement !== topLayer()) topLayer().append(bubble);
  const title = [...document.querySelectorAll("dialog[open] > .dialog-head > h2")].at(-1);
  const box = (title ?? document.querySelector(".notice-area"))?.getBoundingClientRect();
  bubble.classList.toggle("docked", Boolean(box));
  Object.assign(bubble.style, {
    inset: box ? `${Math.max(0, box.top)}px auto auto ${box.left}px` : "",
    maxWidth: box ? `${box.width}px` : "",
    minWidth: box ? `${Math.min(box.width, 320)}px` : "",
    minHeight: box ? `${box.height}px` : "",
  });
  requestAnimationFrame(() => dock(bubble));
}

/** Where something must be to lie above all else, and take clicks: outside a modal dialog, all is inert. */
export const topLayer = () => [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;

/** One of each kind at a time. Safari 16 has no popovers. @param {string} kind @param {string} text */
export function float(kind, text = "") {
  sink(floating.get(kind));
  const bubble = Object.assign(document.createElement("div"), {
    className: `${kind} floats`,
    textContent: text,
  });
  floating.set(kind, bubble);
  return topLayer().appendChild(bubble);
}

/** @param {HTMLElement} [bubble] */
export function sink(bubble) {
  for (const [kind, one] of floating) if (one === bubble) floating.delete(kind);
  bubble?.remove();
}

/** Puts a popover under a box, or above it where there is no room. @param {HTMLElement} popover @param {DOMRect} box */
export function place(popover, box) {
  const { width, height } = popover.getBoundingClientRect();
  const large = box.height > innerHeight / 2;
  const below = (large ? box.top + box.height / 2 : box.bottom) + GAP;
  const top = below + height < innerHeight ? below : Math.min(box.top, innerHeight) - GAP - height;
  popover.style.top = `${Math.max(GAP, top)}px`;
  popover.style.left = `${Math.max(GAP, Math.min(box.left + (box.width - width) / 2, innerWidth - width - GAP))}px`;
}

/** Any element with `data-tip` explains itself on hover, keyboard focus and touch. */
export function watchTooltips() {
  const hide = () => sink(floating.get("tooltip"));
  // A tap is followed by a change of focus and a mouse's events, which must not take its tip away.
  let tapped = false;
  for (const name of ["pointerover", "focusin"])
    addEventListener(name, (event) => {
      if (event instanceof PointerEvent) tapped = event.pointerType === "touch";
      else if (tapped) return;
      hide();
      const owner = event.target instanceof Element ? event.target.closest("[data-tip]") : null;
      if (!(owner instanceof HTMLElement) || !owner.dataset.tip) return;
      if (name === "focusin" ? !owner.matches(":focus-visible") : tapped && owner.closest("button, input"))
        return;
      const bubble = float("tooltip", owner.dataset.tip);
      bubble.ariaHidden = "true";
      place(bubble, owner.getBoundingClientRect());
    });
  for (const name of ["focusout", "mouseup"]) addEventListener(name, () => tapped || hide(), true);
  for (const name of ["keydown", "scroll", "pointercancel"])
    addEventListener(name, () => ((tapped = false), hide()), true);
}
