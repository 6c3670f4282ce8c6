/** A PC's gear, coins, XP and notes. */
import { component, h } from "../../core/dom.js";
import { perform } from "../../core/feedback.js";
import { savedText } from "../../ui/autosave.js";
import { button, chip, iconButton, menuButton, stepper } from "../../ui/controls.js";
import { confirmed } from "../../ui/dialogs.js";
import { amountField, field, numberField, textField } from "../../ui/fields.js";
import { tile } from "../../table/creatures/sheet-parts.js";
import { areFoes, living, rollPlain, rollWith } from "./attacking.js";
import { openShop } from "./shop.js";

/** @typedef {{name: string, quantity: number, slots: number, heals?: string}} Gear */

const AMOUNTS = { gp: "Gold", sp: "Silver", cp: "Copper", xp: "XP" };

/** @param {Table} table @param {Creature} pc */
export function belongings(table, pc) {
  /** @type {Gear[]} */
  const gear = pc.gear;
  const mine = table.controls(pc.owner);
  const used = gear.reduce((sum, { slots }) => sum + slots, pc.character?.coin_slots ?? 0);
  /** @param {Gear} item @param {number} quantity */
  async function recount({ name, quantity: before }, quantity) {
    if (quantity > 0 || (await confirmed(`Drop ${name}?`, `It is the last that ${pc.name} has.`, "Drop it")))
      await table.send("gear.change", { creature: pc.id, name, by: quantity - before });
  }
  /** The list waits for the answer in place of the button, so that every tap counts. @param {Gear} item @param {number} quantity */
  const tap = (item, quantity) =>
    void perform(document.querySelector(".gear") ?? document.body, () => recount(item, quantity));
  return h(
    ".stack",
    h("h3", `Gear: ${used} of ${pc.gear_slots} slots `, used > pc.gear_slots && h("span.badge", "Too much")),
    h(
      "ul.gear",
      gear.map((item) =>
        h(
          "li.row",
          h("span.grow", { "data-tip": pc.character?.carried[item.name]?.text || undefined }, item.name),
          mine && handling(table, pc, item),
          mine ? stepper(item.name, item.quantity, (value) => tap(item, value)) : `× ${item.quantity}`,
        ),
      ),
    ),
    mine && button("Buy or add gear", () => openShop(table, pc.id), { icon: "bag" }),
    mine && newItem({ table, creature: pc.id }),
    h(
      ".form-grid.tight.coins",
      Object.entries(AMOUNTS).map(([what, name]) => amount(table, pc, what, name)),
    ),
    pc.character?.xp_needed && h("small", `Level ${pc.level + 1} takes ${pc.character.xp_needed} XP.`),
    mine &&
      !pc.character &&
      pc.xp > 0 &&
      h("small", "To level up here, choose “Work out the sheet by the rules” in this sheet's menu."),
    mine &&
      savedText({
        key: pc.id,
        label: "Notes, for the player and the GM",
        value: pc.notes ?? "",
        save: (notes) => table.send("creature.edit", { creature: pc.id, set: { notes } }),
        props: { rows: 4 },
      }),
  );
}

/** @param {Table} table @param {Creature} pc @param {Gear} item */
function handling(table, pc, { name, heals }) {
  const [{ kind, worn, may_study: mayStudy }, creature] = [pc.character?.carried[name] ?? {}, pc.id];
  if (heals) {
    /** @param {string} [target] */
    const drink = (target) => rollPlain(table, "potion.drink", { creature, name, target });
    const hurt = living(table).filter(
      (one) => one.id !== creature && !areFoes(pc, one) && Number(one.hp) < Number(one.max_hp),
    );
    const others = () => hurt.map((one) => ({ label: one.name, run: () => drink(one.id) }));
    return [
      button(`Drink: ${heals}`, () => drink(), { small: true }),
      hurt.length > 0 && menuButton(`Give ${name} to drink`, others, "people"),
    ];
  }
  if (mayStudy)
    return button("Study", () => rollWith(table, "scroll.study", { creature, name }), { small: true });
  return (
    ["weapon", "armor", "shield"].includes(kind) &&
    chip(
      kind === "armor" ? "Worn" : "In hand",
      worn,
      () => table.send("gear.wear", { creature, name, worn: !worn }),
      {
        "aria-label": `${kind === "armor" ? "Worn" : "In hand"}: ${name}`,
      },
    )
  );
}

const newItem = component((/** @type {{table: Table, creature: string}} */ _) => {
  const item = { name: "", slots: 1 };
  return ({ table, creature }) =>
    h(
      "form.row.new-item",
      {
        async onsubmit() {
          await table.send("gear.change", { creature, ...item });
          Object.assign(item, { name: "", slots: 1 });
        },
      },
      textField("New item", item, "name", { required: true }),
      numberField("Slots", item, "slots", { min: 0 }),
      iconButton("plus", "Add the item", undefined, { type: "submit" }),
    );
});

/** A typed change is sent as one, so that two of them add up. @param {Table} table @param {Creature} pc @param {string} what @param {string} name */
function amount(table, pc, what, name) {
  const [creature, now] = [pc.id, what === "xp" ? pc.xp : pc.coins[what]];
  if (!table.controls(pc.owner)) return tile(name, now);
  return field(
    name,
    amountField(name, now, (value, by) =>
      by === undefined
        ? table.send("creature.edit", {
            creature,
            set: what === "xp" ? { xp: value } : { coins: { [what]: value } },
          })
        : table.send("amount.change", { creature, what, by }),
    ),
  );
}
