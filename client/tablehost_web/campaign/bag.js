/** A hero's coins, XP and items, in a game whose sheets have no place of their own for them. */
import { component, h } from "../core/dom.js";
import { t } from "../core/words.js";
import { iconButton, stepper } from "../ui/controls.js";
import { amountField } from "../ui/fields.js";

const EMPTY = { coins: { gp: 0, sp: 0, cp: 0 }, xp: 0, items: [] };

export const bag = component((/** @type {{table: Table, hero: Creature}} */ _) => {
  let typed = "";
  return ({ table, hero }) => {
    const own = table.controls(hero.owner);
    const { coins, xp, items } = table.view.bags[hero.id] ?? EMPTY;
    /** @param {string} what @param {number} by @param {string} [name] */
    const change = (what, by, name) => table.send("bag.change", { creature: hero.id, what, by, name });
    const labels = { gp: t("Gold"), sp: t("Silver"), cp: t("Copper"), xp: t("XP") };
    /** @param {{name: string, quantity: number}} item */
    function row({ name, quantity }) {
      let asked = quantity;
      /** @param {number} to */
      const recount = (to) => change("item", -asked + (asked = to), name);
      return h(
        "li.row",
        { key: name },
        h("span.grow", name),
        own ? stepper(name, quantity, recount, { min: 0 }) : h("b", quantity),
      );
    }
    return h(
      "section.bag.stack",
      h("h3", t("Bag")),
      h(
        ".bag-amounts",
        Object.entries(labels).map(([what, label]) => {
          const held = what === "xp" ? xp : coins[what];
          return h(
            ".tile",
            h("small", label),
            own ? amountField(label, held, (to) => change(what, to - held)) : h("strong", held),
          );
        }),
      ),
      items.length > 0 && h("ul.loot-items", items.map(row)),
      own &&
        h(
          "form.row",
          { onsubmit: () => change("item", 1, typed).then(() => void (typed = "")) },
          h("input.grow", {
            required: true,
            placeholder: t("Add an item"),
            "aria-label": t("New item"),
            value: typed,
            oninput: (_, input) => void (typed = input.value),
          }),
          iconButton("plus", t("Add an item"), undefined, { type: "submit" }),
        ),
    );
  };
});
