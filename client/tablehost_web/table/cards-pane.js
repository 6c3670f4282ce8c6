/** The feed as a pane, whose tab is marked while there are unseen cards. */
import { t } from "../core/words.js";
import { feed } from "./feed.js";

/** The newest card this person has had in front of them. */
let seen = Infinity;

export const cardsInSight = () => Boolean(document.querySelector("[data-pane=cards]:not([hidden])"));

/** Hears each card that someone else posts. @param {Table} table @param {(card: Card) => void} listener */
export const watchCards = (table, listener) =>
  table.listen(({ changes, seq }) => {
    for (const card of /** @type {(Card | null)[]} */ (Object.values(changes?.cards ?? {})))
      if (card && card.seq === seq && card.author !== table.you.member && !table.past) listener(card);
  });

/** @param {Table} table @param {string} hint What the empty feed says. @returns {Pane} */
export function cardsPane(table, hint) {
  const newest = Object.values(table.view.cards).reduce((seq, card) => Math.max(seq, card.seq), 0);
  seen = Math.min(seen, newest);
  return {
    id: "cards",
    label: t("Rolls"),
    icon: "dice",
    alert: newest > seen,
    draw() {
      seen = newest;
      return feed({ table, hint });
    },
  };
}
