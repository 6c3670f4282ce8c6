/** A whole fight from the keyboard. */
import { h, redraw } from "../../core/dom.js";
import { perform, Refusal } from "../../core/feedback.js";
import { findOffer } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialogs.js";
import { openConditions } from "../../table/creatures/conditions.js";
import { creaturesInPlay } from "../../table/creatures/creature-parts.js";
import { fighterIds, openedCreature, openSheet } from "../../table/creatures/selection.js";
import { endCombat, starters } from "../../table/creatures/turn-tracker.js";
import { aimOf, isDead, nextRoll, use } from "./attacking.js";

/** @param {Table} table */
const inOrder = (table) => [
  ...new Set([...fighterIds(table), ...creaturesInPlay(table).map(({ id }) => id)]),
];

/** The neighbour of `now`, going round. @param {string[]} ids @param {string | undefined} now @param {number} by */
const step = (ids, now, by) => ids.at((Math.max(ids.indexOf(now ?? ""), by < 0 ? 0 : -1) + by) % ids.length);

/** @param {Table} table */
function own(table) {
  const one = openedCreature(table);
  if (!one || !table.controls(one.owner))
    throw new Refusal("not_allowed", "Pick a combatant that you play first.");
  return one;
}

/** @param {Table} table @param {number} by */
function select(table, by) {
  const id = step(inOrder(table), openedCreature(table)?.id, by);
  if (id) openSheet(id);
}

/** @param {Table} table @param {number} by */
function aim(table, by) {
  const { id } = own(table);
  const model = aimOf(table, id);
  const target = step(
    inOrder(table).filter(
      (other) => other !== id && table.view.creatures[other] && !isDead(table.view.creatures[other]),
    ),
    model.targets[0],
    by,
  );
  model.targets = target ? [target] : [];
}

/** The first of these entities' offers. @param {Json[]} entities @param {string} name @param {string} otherwise */
function offered(entities, name, otherwise) {
  const offer = entities.map((entity) => findOffer(entity, name)).find(Boolean);
  if (!offer) throw new Refusal("not_allowed", otherwise);
  return offer;
}

/** @param {Table} table */
function start(table) {
  const offer = turn(table, "start", "Only a GM starts a fight, when none is running.");
  return table.accept({ ...offer, args: { creatures: starters(table, offer).map(({ id }) => id) } });
}

/** @param {Table} table @param {string} name @param {string} otherwise */
const turn = (table, name, otherwise) => offered([table.view.table.combat], `combat.${name}`, otherwise);
/** @param {Table} table @param {string} name @param {string} otherwise */
const newest = (table, name, otherwise) =>
  table.accept(offered(table.all("cards").reverse(), name, otherwise));
/** @param {string} selector */
const focusOn = (selector) => /** @type {HTMLElement | null} */ (document.querySelector(selector))?.focus();

/** @type {Record<string, [string, (table: Table) => unknown]>} */
const KEYS = {
  j: ["Next combatant (also ↓)", (table) => select(table, 1)],
  k: ["Previous combatant (also ↑)", (table) => select(table, -1)],
  t: ["Next target (also →)", (table) => aim(table, 1)],
  r: ["Previous target (also ←)", (table) => aim(table, -1)],
  a: ["Advantage on the next roll", () => (nextRoll.advantage = Number(nextRoll.advantage !== 1))],
  d: ["Disadvantage on the next roll", () => (nextRoll.advantage = nextRoll.advantage === -1 ? 0 : -1)],
  y: ["Apply the newest card", (table) => newest(table, "card.apply", "No card waits to be applied.")],
  u: ["Undo the newest card", (table) => newest(table, "card.undo", "No card can be undone.")],
  l: ["Spend luck", (table) => newest(table, "luck.spend", "There is no roll to spend luck on.")],
  h: ["Type damage or healing", () => focusOn(".combatant .adjust input")],
  c: ["Add a condition", (table) => openConditions(table, [own(table).id])],
  m: [
    "Check morale",
    (table) => table.accept(offered(table.all("creatures"), "morale.check", "Nobody wavers.")),
  ],
  s: ["Start combat", start],
  n: ["Next turn", (table) => table.accept(turn(table, "next", "You cannot end this turn."))],
  p: ["Previous turn", (table) => table.accept(turn(table, "previous", "There is no turn to go back to."))],
  E: [
    "End combat",
    (table) => endCombat(table, turn(table, "end", "Only a GM ends a fight, when one is running.")),
  ],
  "/": ["Chat", () => focusOn(".chat-box input")],
  "?": ["This list", () => openKeys()],
};
/** @type {Record<string, string>} */
const ARROWS = { ArrowDown: "j", ArrowUp: "k", ArrowRight: "t", ArrowLeft: "r" };

export function openKeys() {
  const lines = [
    ["1–9", "Roll that attack or spell; with Shift, all of its attacks"],
    ...Object.entries(KEYS).map(([key, [text]]) => [key === "E" ? "Shift E" : key.toUpperCase(), text]),
    ["Esc", "Leave a field"],
  ];
  openDialog("Keyboard shortcuts", () =>
    h(
      "dl.pairs",
      lines.map(([key, text]) => [h("dt", h("kbd", key)), h("dd", text)]),
    ),
  );
}

/** @param {Table} table @param {KeyboardEvent} event @returns {(() => unknown) | undefined} */
function meaning(table, event) {
  const scrolls = event.target instanceof Element && event.target.closest(".map-frame, .feed-scroll");
  const known = KEYS[(!scrolls && ARROWS[event.key]) || event.key];
  // On some layouts a digit's key gives / or ? with Shift, so the named keys go first.
  if (known) return event.repeat && !ARROWS[event.key] ? () => {} : () => known[1](table);
  const digit = /^(?:Digit|Numpad)([1-9])$/.exec(event.code);
  if (!digit || event.repeat) return undefined;
  return () => {
    const one = own(table);
    const action = one.actions?.[Number(digit[1]) - 1];
    if (!action) throw new Refusal("not_found", `${one.name} has no action number ${digit[1]}.`);
    return use(table, one, action, event.key !== digit[1]);
  };
}

/** @param {Table} table */
export function watchKeys(table) {
  addEventListener("keydown", (event) => {
    const { target } = event;
    if (
      !(target instanceof HTMLElement) ||
      target.closest("dialog, .menu, .token") ||
      event.ctrlKey ||
      event.metaKey ||
      event.altKey
    )
      return;
    if (target.matches("input, textarea, select")) return void (event.key === "Escape" && target.blur());
    const run = meaning(table, event);
    if (!run) return;
    event.preventDefault();
    Promise.resolve(perform(document.querySelector(".combatant header") ?? document.body, run)).then(redraw);
  });
}
