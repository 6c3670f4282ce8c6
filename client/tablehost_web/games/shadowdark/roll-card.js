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

/** A natural 1 that brings no mishap. @type {Record<string, string>} */
const FUMBLES = { penance: "Penance!", none: "Fumble!" };

/** @param {Card} card */
function lossOf({ source, barred }) {
  if (source === "wand") return barred ? "The wand breaks." : "The wand is dead until a rest.";
  return `The spell is lost until ${barred ? "penance and " : ""}a rest.`;
}

/** @param {Table} table @param {Card} card */
export function rollCard(table, card) {
  const dice = card.dice ?? [];
  const damage = dice.filter(({ mark }) => mark === "damage").map((die) => ({ ...die, mark: undefined }));
  const mode = ["disadvantage", "", "advantage"][(card.advantage ?? 0) + 1];
  return [
    cardTitle(card, FUMBLES[card.fumble] ?? VERDICTS[card.kind]?.[card.outcome]),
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
        lossOf(card),
        card.mishap && !card.fumble && " A natural 1: the GM decides the mishap.",
      ),
    card.upkeep &&
      h(
        "small",
        card.outcome === "success" || card.outcome === "crit" ? "The focus holds." : "The focus ends.",
      ),
    card.traits?.map((/** @type {Json} */ { name, description }) =>
      h("small", h("strong", `${name}. `), description),
    ),
    targetList(
      table,
      card,
      (row) => row.armor !== undefined && !card.applied && h("small", `AC ${row.armor}`),
    ),
    effectOffers(table, card, { rolling: ["luck.spend", "spell.mishap"] }),
  ];
}

/** A new PC takes some twenty dice, which are folded away. @param {Card} card */
export const scoresCard = (card) => [
  cardTitle(card),
  h("p", card.text),
  card.dice && h("details.breakdown", h("summary", "The dice"), diceRow(card.dice)),
];
