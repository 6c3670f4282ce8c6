/** Short animations for each new order. They only decorate: the board already shows the result. */
import { h, renderOnce } from "../../core/dom.js";
import { placed } from "./board.js";
import { changeText } from "./cards.js";

const STEP_MS = 70;
const STRIKE_MS = 260;
const REDUCED = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {Point} at */
const translate = ([x, y]) => `translate(${100 * x}%, ${100 * y}%)`;

/** @param {Table} table */
export function animateOrders(table) {
  table.listen((frame) => {
    if (REDUCED.matches || table.past) return;
    for (const card of /** @type {(Card | null)[]} */ (Object.values(frame.changes?.cards ?? {})))
      if (card?.unit && card.seq === frame.seq) animate(card);
  });
}

/** @param {Card} card */
function animate(card) {
  const piece = document.querySelector(`.piece[data-unit="${card.unit}"]`);
  /** @type {Point[]} */
  const path = card.path;
  if (!(piece instanceof HTMLElement) || !piece.offsetParent) return;
  if (card.kind === "move") {
    piece.animate({ transform: path.map(translate) }, STEP_MS * (path.length + 1));
    return;
  }
  const [from, to] = path;
  const lean = translate([Math.sign(to[0] - from[0]) / 5, Math.sign(to[1] - from[1]) / 5]);
  piece.firstElementChild?.animate({ transform: ["none", lean, "none"] }, STRIKE_MS);
  flash(h(".effect.missile", { style: placed(to) }))?.animate({ transform: path.map(translate) }, STRIKE_MS);
  flash(h(".effect.burst", { "data-kind": card.kind, style: placed(to) }));
  for (const hit of Object.values(card.targets ?? {})) {
    const harm = hit.after < hit.before;
    flash(h("b.effect.number", { class: { harm }, style: placed(hit.at) }, changeText(card, hit)));
  }
}

/** Shows something above the board until its CSS animation ends. @param {VNode} node */
function flash(node) {
  const holder = document.createElement("div");
  renderOnce(holder, node);
  const element = holder.firstElementChild;
  if (element) document.querySelector(".board .effects")?.append(element);
  for (const name of ["animationend", "animationcancel"])
    element?.addEventListener(name, () => element.remove());
  return element;
}
