/** A PC's gear, coins and XP. */
import { h } from "../../core/dom.js";
import { iconButton, stepper } from "../../ui/controls.js";
import { field, liveNumber } from "../../ui/fields.js";
import { tile } from "../../table/creatures/sheet-parts.js";

/** @typedef {{name: string, quantity: number, slots: number}} Gear */

const COINS = { gp: "Gold", sp: "Silver", cp: "Copper" };

/** @param {Table} table @param {Creature} pc */
export function belongings(table, pc) {
  /** @type {Gear[]} */
  const gear = pc.gear;
  const mine = table.controls(pc.owner);
  /** @param {Json} set */
  const save = (set) => table.send("creature.edit", { creature: pc.id, set });
  /** @param {number} index @param {number} quantity */
  function recount(index, quantity) {
    const { name, quantity: before, slots } = gear[index];
    // A stack that took a slot apiece still does. Any other keeps its slots.
    return save({
      gear: gear.toSpliced(
        index,
        1,
        ...(quantity ? [{ name, quantity, slots: slots === before ? quantity : slots }] : []),
      ),
    });
  }
  /** @param {HTMLInputElement} input */
  const add = (input) => save({ gear: [...gear, { name: input.value }] }).then(() => (input.value = ""));
  /** @param {string} name @param {number} value @param {(value: number) => unknown} change */
  const amount = (name, value, change) =>
    mine ? field(name, liveNumber(name, value, change, { min: 0 })) : tile(name, value);
  return h(
    ".stack",
    h("h3", `Gear: ${gear.reduce((used, { slots }) => used + slots, 0)} of ${pc.gear_slots} slots`),
    h(
      "ul.gear",
      gear.map(({ name, quantity }, index) =>
        h(
          "li.row",
          h("span.grow", name),
          mine ? stepper(name, quantity, (value) => recount(index, value), { min: 0 }) : `× ${quantity}`,
        ),
      ),
    ),
    mine &&
      h(
        "form.row",
        { onsubmit: (_, form) => add(form.elements[0]) },
        h("input.grow", { required: true, "aria-label": "New item", placeholder: "New item" }),
        iconButton("plus", "Add the item", undefined, { type: "submit" }),
      ),
    h(
      ".form-grid.tight.coins",
      Object.entries(COINS).map(([coin, name]) =>
        amount(name, pc.coins[coin], (value) => save({ coins: { [coin]: value } })),
      ),
      amount("XP", pc.xp, (xp) => save({ xp })),
    ),
  );
}
