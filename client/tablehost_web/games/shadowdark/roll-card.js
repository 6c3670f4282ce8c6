/** The card of a d20 roll. */
import { h } from "../../core/dom.js";
import { diceRow } from "../../ui/dice.js";
import { cardTitle, rollView } from "../../table/cards.js";
import { effectOffers, targetList } from "../../table/creatures/effect-card.js";

/** @type {Record<string, Record<string, string>>} */
const VERDICTS = {
  spell: { fumble: "Mishap!" },
  morale: { success: "Holds", failure: "Flees" },
  stabilize: { success: "Stable" },
};

/** @param {Table} table @param {Card} card */
export function rollCard(table, card) {
  const dice = card.dice ?? [];
  const damage = dice.filter(({ mark }) => mark === "damage").map((die) => ({ ...die, mark: undefined }));
  const mode = ["disadvantage", "", "advantage"][(card.advantage ?? 0) + 1];
  return [
    cardTitle(card, VERDICTS[card.kind]?.[card.outcome]),
    card.test &&
      h(
        ".roll",
        diceRow(dice.filter(({ mark }) => mark !== "damage")),
        h("small.grow", [card.test, mode, card.lucky && "rerolled with luck"].filter(Boolean).join(" · ")),
        h(".total.check-total", h("strong", card.check), card.dc && h("small", `DC ${card.dc}`)),
      ),
    (card.apply_label || card.applied) &&
      rollView(table, card, {
        dice: diceRow(damage) || h("span"),
        unit: card.healing ? "healing" : "damage",
      }),
    card.text && !card.lost && h("small", card.text),
    card.lost &&
      h(
        "p.notice",
        { class: { danger: card.mishap } },
        "The spell is lost until a rest.",
        card.mishap && " A natural 1: the GM decides the mishap.",
      ),
    card.traits?.map((/** @type {Json} */ { name, description }) =>
      h("small", h("strong", `${name}. `), description),
    ),
    targetList(
      table,
      card,
      (row) => row.armor !== undefined && !card.applied && h("small", `AC ${row.armor}`),
    ),
    effectOffers(table, card, { rolling: ["luck.spend"] }),
  ];
}
