/** The feed as a pane, whose tab is marked while there are unseen cards. */
import { toast } from "../core/feedback.js";
import { t } from "../core/words.js";
import { showPane } from "../ui/workspace.js";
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

/**
 * Tells a player once of each card that waits for them out of sight, for as long as it does.
 * @param {Table} table @param {(card: Card) => string | undefined} question
 */
export function watchQuestions(table, question) {
  /** @type {Set<string>} */
  const asked = new Set();
  /** @type {{card: string, withdraw: () => void} | undefined} */
  let shown;
  table.listen(({ changes }) => {
    for (const [id, card] of /** @type {[string, Card | null][]} */ (Object.entries(changes?.cards ?? {}))) {
      const text = card && question(card);
      if (!text && shown?.card === id) shown.withdraw();
      if (!text || asked.has(id)) continue;
      asked.add(id);
      if (!table.isGm && !cardsInSight())
        shown = { card: id, withdraw: toast(text, { label: t("Show"), run: () => showPane("cards") }) };
    }
  });
}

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
