/** The cards that a notebook's page makes, in any game. */
import { h } from "../core/dom.js";
import { Refusal } from "../core/feedback.js";
import { t } from "../core/words.js";
import { button, findOffer, menuButton, offerButton } from "../ui/controls.js";
import { diceRow } from "../ui/dice.js";
import { openForm } from "../ui/dialogs.js";
import { checkField, numberField } from "../ui/fields.js";
import { markup } from "./markup.js";

/** @param {Card} card */
export const passageCard = (card) => h(".prose.passage-text", markup(card.body));

/** @param {Table} table @param {Card} card @param {(offer: Offer) => Child} rolling */
export function partyCheckCard(table, card, rolling) {
  /** @param {Offer | undefined} offer */
  const roll = (offer) =>
    offer &&
    table.plays && [
      rolling(offer),
      menuButton(t("More ways to roll"), () => [
        { label: t("With advantage"), icon: "up", run: () => table.accept(offer, { advantage: 1 }) },
        { label: t("With disadvantage"), icon: "down", run: () => table.accept(offer, { advantage: -1 }) },
      ]),
    ];
  return [
    h(".card-title", h("strong", card.title), card.dc != null && h("span.tag", t("DC {dc}", card))),
    h(
      "ul.party-check",
      card.rolls.map((/** @type {Json} */ row) =>
        h(
          "li.row",
          { key: row.creature },
          h("span.grow", row.name),
          row.dice
            ? [
                diceRow(row.dice),
                h("b", row.total),
                row.outcome &&
                  h(
                    "span.badge",
                    { class: { good: row.outcome === "success" } },
                    row.outcome === "success" ? t("Success") : t("Failure"),
                  ),
              ]
            : roll(findOffer(row, "check.answer")) || h("small", t("Waiting…")),
        ),
      ),
    ),
    h(
      ".card-offers",
      card.offers.map((offer) => offerButton(table, offer, { small: true })),
      table.isGm &&
        table.plays &&
        rolled(card, "failure").length > 0 &&
        button(t("Hurt those who failed"), () => hurtThoseWhoFailed(table, card), { small: true }),
    ),
  ];
}

/** @param {Card} card @param {string} outcome @returns {Json[]} */
const rolled = (card, outcome) => card.rolls.filter((/** @type {Json} */ row) => row.outcome === outcome);

/** The amount starts as what the GM has rolled since, such as a trap's dice. @param {Table} table @param {Card} check */
function hurtThoseWhoFailed(table, check) {
  const last = table
    .all("cards")
    .findLast(({ kind, author, seq }) => kind === "roll" && author === table.you.member && seq > check.seq);
  const form = { amount: last?.total, half: false };
  /** @param {string} outcome */
  const present = (outcome) =>
    rolled(check, outcome).filter(({ creature }) => table.view.creatures[creature]);
  const ticked = Object.fromEntries(check.rolls.map((/** @type {Json} */ row) => [row.creature, !row.hurt]));
  /** @param {string} outcome @param {number} amount */
  function blow(outcome, amount) {
    const creatures = present(outcome).flatMap(({ creature }) => (ticked[creature] ? creature : []));
    return creatures.length && amount ? [{ card: check.id, creatures, amount }] : [];
  }
  openForm(
    t("Hurt those who failed"),
    t("Deal damage"),
    () => [
      present("failure").map((row) =>
        checkField(row.hurt ? t("{name}, hurt already", row) : row.name, ticked, row.creature),
      ),
      numberField(t("Damage"), form, "amount", {
        required: true,
        min: 1,
        autofocus: true,
        hint: last && t("From your last roll, {formula}.", last),
      }),
      present("success").length > 0 && checkField(t("Those who passed take half"), form, "half"),
    ],
    async () => {
      const amount = Number(form.amount);
      const blows = [...blow("failure", amount), ...blow("success", form.half ? Math.floor(amount / 2) : 0)];
      if (!blows.length) throw new Refusal("no_targets", t("Tick at least one hero."));
      for (const args of blows) await table.send("check.hurt", args);
    },
  );
}

/** Under a GM's own roll: showing it, and placing the monsters that it names. @param {Table} table @param {Card} card */
export function rollTools(table, card) {
  if (!table.isGm || !["roll", "table"].includes(card.kind)) return null;
  /** @param {Json} met */
  const place = ({ entry, count, hidden }) =>
    table.view.notes[card.note]
      ? table.send("room.place", { note: card.note, entry, count: String(count), hidden })
      : table.send("creature.spawn", { entry, count, hidden });
  return h(
    ".card-offers",
    card.monsters?.map((/** @type {Json} */ met) =>
      button(t("Place {count} × {name}", met), () => place(met), { small: true, icon: "map" }),
    ),
    card.secret &&
      !card.to?.length &&
      button(t("Show to all"), () => table.send("card.show", { card: card.id }), {
        small: true,
        icon: "eye",
      }),
  );
}
