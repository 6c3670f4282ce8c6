/** A hero's items and coins. */
import { h } from "../../core/dom.js";
import { Refusal } from "../../core/feedback.js";
import { button, chip, menuButton, meter } from "../../ui/controls.js";
import { confirmed, openForm } from "../../ui/dialogs.js";
import { amountField, field, numberField, selectField, textField, typedAmount } from "../../ui/fields.js";
import { openPicker } from "./compendium-picker.js";
import { newOwnedFeature } from "./feature-form.js";
import { featureRow, mayEdit } from "./features.js";

const COINS = { gp: "Gold", sp: "Silver", cp: "Copper" };
const DRAG_TYPE = "application/x-tablehost-item";

/** @param {Table} table @param {Creature} hero @param {Json} sheet @param {Entity[]} items */
export function inventory(table, hero, sheet, items) {
  const mine = mayEdit(table, hero);
  const { used, max } = sheet.slots;
  /** @type {[string, string][]} */
  const allies = table
    .all("creatures")
    .filter(({ id, kind }) => kind === "hero" && id !== hero.id)
    .map(({ id, name }) => [id, name]);
  /** @param {string} feature @param {Entity} neighbour */
  const moveTo = (feature, neighbour) =>
    table.send("feature.move", { feature, to: sheet.features.indexOf(neighbour.id) });

  /** @param {string} title @param {Json} form @param {() => Child} fields @param {() => unknown} give */
  const openGive = (title, form, fields, give) =>
    openForm(title, "Give", () => [selectField("To", form, "to", allies), fields()], give);

  /** @param {Entity} item */
  function giveItem({ id, name, quantity }) {
    const form = { feature: id, to: allies[0][0], quantity };
    openGive(
      `Give ${name}`,
      form,
      () => quantity > 1 && numberField("How many", form, "quantity", { min: 1, max: quantity }),
      () => table.send("item.give", form),
    );
  }

  function giveCoins() {
    const form = { creature: hero.id, to: allies[0][0], coins: {} };
    openGive(
      "Give coins",
      form,
      () =>
        h(
          ".form-grid.tight",
          Object.entries(COINS).map(([coin, name]) =>
            numberField(name, form.coins, coin, { min: 0, max: sheet.coins[coin] }),
          ),
        ),
      () => table.send("coins.give", form),
    );
  }

  /** @param {Entity} item */
  function changeQuantity({ id, name, quantity }) {
    const form = { typed: String(quantity) };
    function save() {
      const wanted = typedAmount(form.typed, table.view.features[id]?.quantity ?? quantity);
      if (wanted < 1) throw new Refusal("bad_request", "That leaves none. To be rid of it, choose Drop.");
      return form.typed === String(quantity) || table.send("feature.edit", { feature: id, quantity: wanted });
    }
    openForm(
      name,
      "Save",
      () => textField("How many", form, "typed", { required: true, hint: "A number, or +2 or -1." }),
      save,
    );
  }

  /** @param {Entity} item */
  async function drop({ id, name }) {
    if (await confirmed(`Drop ${name}?`, `It leaves ${hero.name}'s sheet.`, "Drop"))
      await table.send("feature.remove", { feature: id });
  }

  /** @param {Entity} item @param {number} index */
  const row = (item, index) =>
    featureRow(
      table,
      hero,
      item,
      mine
        ? [
            item.equippable &&
              chip(
                item.equipped ? "Equipped" : "Equip",
                item.equipped,
                () => table.send("item.equip", { feature: item.id, equipped: !item.equipped }),
                { "aria-label": `Equipped: ${item.name}` },
              ),
            menuButton(`More for ${item.name}`, () => [
              allies.length > 0 && { label: "Give to…", icon: "people", run: () => giveItem(item) },
              { label: "Change how many", icon: "edit", run: () => changeQuantity(item) },
              index > 0 && { label: "Move up", icon: "up", run: () => moveTo(item.id, items[index - 1]) },
              index < items.length - 1 && {
                label: "Move down",
                icon: "down",
                run: () => moveTo(item.id, items[index + 1]),
              },
              {
                label: "Drop",
                icon: "trash",
                danger: true,
                run: () => drop(item),
              },
            ]),
          ]
        : item.equipped && h("span.tag", "Equipped"),
      mine
        ? {
            draggable: "true",
            ondragstart: (event) => event.dataTransfer?.setData(DRAG_TYPE, item.id),
            ondragover: (event) => event.dataTransfer?.types.includes(DRAG_TYPE) && event.preventDefault(),
            ondrop: (event) =>
              event.dataTransfer?.getData(DRAG_TYPE) && moveTo(event.dataTransfer.getData(DRAG_TYPE), item),
          }
        : {},
    );

  return [
    h(
      "div",
      h("small", `${used} of ${max} slots${used > max ? ": too much to carry" : ""}`),
      meter(used, max, used > max ? "bloodied" : "mana"),
    ),
    items.length
      ? h("ul.features.items", items.map(row))
      : h("p.muted", "Nothing yet. Add items from the compendium."),
    mine &&
      h(
        ".row.wrap",
        button("Add an item", () => openPicker(table, hero, "item"), { icon: "plus", small: true }),
        button("Make one up", () => newOwnedFeature(table, hero, "item"), { small: true }),
        allies.length > 0 && button("Give coins", giveCoins, { small: true }),
      ),
    h(
      ".form-grid.tight.coins",
      Object.entries(COINS).map(([coin, name]) =>
        field(
          name,
          amountField(
            name,
            sheet.coins[coin],
            (value) => table.send("creature.edit", { creature: hero.id, set: { coins: { [coin]: value } } }),
            { readonly: !mine },
          ),
        ),
      ),
    ),
  ];
}
