/** Combat dice: the buttons that roll them, and their cards. */
import { component, h } from "../../core/dom.js";
import { toast } from "../../core/feedback.js";
import { tap } from "../../core/offline.js";
import { plural, t } from "../../core/words.js";
import { button, stepper } from "../../ui/controls.js";
import { diceRow } from "../../ui/dice.js";
import { icon } from "../../ui/icons.js";
import { cardsInSight, watchCards } from "../../table/cards-pane.js";
import { cardTitle } from "../../table/cards.js";
import { send } from "./pane-parts.js";

/** @type {Json} */
const SYMBOLS = { skull: t("Skull"), white: t("White shield"), black: t("Black shield") };
/** @type {Record<string, (count: number) => string>} */
const UNITS = {
  attack: (count) => plural("skull", "skulls", count),
  defense: (count) => plural("shield", "shields", count),
  movement: (count) => plural("square", "squares", count),
  item: () => t("healed"),
};

/** @param {Card} card */
export function heroCard(card) {
  const dice = card.symbols
    ? h(
        ".dice",
        card.symbols.map((/** @type {string} */ symbol) =>
          h(
            "span.hq-die",
            {
              role: "img",
              "aria-label": SYMBOLS[symbol],
              "data-symbol": symbol,
              class: { counts: symbol === card.counts },
            },
            icon(symbol === "skull" ? "skull" : "shield"),
          ),
        ),
      )
    : (diceRow(card.dice) ?? h(".grow"));
  return [
    cardTitle(card),
    card.text && h("small", card.text),
    card.total !== undefined &&
      h(".roll", dice, h(".total", h("strong", card.total), h("small", UNITS[card.kind](card.total)))),
  ];
}

/** @param {Table} table @param {Entity} hero */
export function rollButtons(table, hero) {
  const offers = (hero.offers ?? []).filter(({ name }) => name === "hero.roll");
  return (
    offers.length > 0 &&
    h(
      ".hq-rolls",
      { role: "group", "aria-label": t("Roll") },
      offers.map(({ label, name, args }) =>
        button(label, () => send(table, hero, label, name, args), { icon: "dice" }),
      ),
    )
  );
}

/** On a phone the cards are on another tab, so the pass repeats the hero's newest. @param {Table} table @param {Entity} hero */
export function lastRoll(table, hero) {
  const cards = table.all("cards").filter((card) => card.hero === hero.id && card.dice);
  return h(
    ".hq-last",
    { role: "status" },
    cards
      .filter(({ seq }) => seq === cards.at(-1)?.seq)
      .map((card) => h(".hq-tray", { key: card.id }, heroCard(card))),
  );
}

/** A hero must know what to defend against, without a look at that tab. @param {Table} table */
export const watchMonsterRolls = (table) =>
  watchCards(table, ({ hero, symbols, kind, title, total = 0 }) => {
    if (hero || !symbols || cardsInSight()) return;
    toast(`${t("Monster: {label}", { label: title })} · ${total} ${UNITS[kind](total)}`);
  });

export const monsterDice = component((/** @type {{table: Table}} */ { table }) => {
  let dice = 2;
  /** @param {string} label @param {string} kind */
  const roll = (label, kind) =>
    button(label, () => tap(table, t("Monster: {label}", { label }), "monster.roll", { kind, dice }), {
      "aria-label": t("Monster: {label}", { label }),
    });
  return () =>
    h(
      ".hq-monster",
      h("h2.eyebrow", t("Monsters' dice")),
      h(
        ".row.wrap",
        stepper(t("Dice"), dice, (value) => (dice = value), { min: 1, max: 12 }),
        roll(t("Attack"), "attack"),
        roll(t("Defend"), "defense"),
      ),
    );
});
