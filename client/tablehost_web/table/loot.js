/** The loot card, and the rows that it shares with the party's stash. */
import { h } from "../core/dom.js";
import { t } from "../core/words.js";
import { button } from "../ui/controls.js";
import { openMenu } from "../ui/dialogs.js";
import { icon } from "../ui/icons.js";

/** Such as “Torch ×3”. @param {{name: string, quantity: number | string}} item */
export const stackText = ({ name, quantity }) => (String(quantity) === "1" ? name : `${name} ×${quantity}`);

/** @param {Table} table @param {Json} item */
export function itemName(table, item) {
  const { openEntry } = table.client;
  const name = h("strong", stackText(/** @type {any} */ (item)));
  return item.entry && openEntry && table.plays
    ? h("button.page-link", { type: "button", onclick: () => openEntry(table, item.entry) }, name)
    : name;
}

/** One tap for whoever plays one hero, and a choice for anyone else. @param {Table} table @param {Json} item */
export function takeButton(table, { name, offers }) {
  if (!table.plays || !offers.length) return null;
  /** @type {MenuItems} */
  const choices = offers.map((/** @type {Offer} */ offer) => ({
    label: offer.label,
    icon: "person",
    run: () => table.accept(offer),
  }));
  return button(
    table.isGm ? t("Give") : t("Take"),
    (_, anchor) => (offers.length > 1 || table.isGm ? openMenu(anchor, choices) : table.accept(offers[0])),
    {
      small: true,
      primary: !table.isGm,
      "aria-label": table.isGm ? t("Give {name}", { name }) : t("Take {name}", { name }),
    },
  );
}

/** @param {Table} table @param {Card} card */
export function lootCard(table, card) {
  /** @type {Json[]} */
  const items = card.items;
  return [
    h(".card-title", h("strong.row", icon("coins"), card.title)),
    card.text && h("p", card.text),
    items.length > 0 &&
      h(
        "ul.loot-items",
        items.map((item) =>
          h(
            "li.row",
            { key: item.id, class: { gone: !item.quantity } },
            h(
              ".grow",
              itemName(table, { ...item, quantity: item.quantity || item.found }),
              item.takers.length > 0 && item.quantity === 1 && h("small", t("One is left")),
              item.takers.length > 0
                ? h("small", t("Taken by {names}", { names: item.takers.map(stackText).join(", ") }))
                : !item.quantity && h("small", t("Gone")),
            ),
            takeButton(table, item),
          ),
        ),
      ),
    items.some(({ quantity }) => quantity) && h("small", t("What nobody takes stays in the party's stash.")),
  ];
}
