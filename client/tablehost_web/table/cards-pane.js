/** The feed as a pane, whose tab is marked while there are unseen cards. */
import { redraw } from "../core/dom.js";
import { toast } from "../core/feedback.js";
import { t } from "../core/words.js";
import { showPane } from "../ui/workspace.js";
import { feed } from "./feed.js";

/** After a reload, a question on an older card than these has been passed over. */
const RECENT = 5;

/** The newest card this person has had in front of them. */
let seen = Infinity;

export const cardsInSight = () => Boolean(document.querySelector("[data-pane=cards]:not([hidden])"));

/** Hears each card that someone else posts. @param {Table} table @param {(card: Card) => void} listener */
export const watchCards = (table, listener) =>
  table.listen(({ changes, seq }) => {
    for (const card of /** @type {(Card | null)[]} */ (Object.values(changes?.cards ?? {})))
      if (card && card.seq === seq && card.author !== table.you.member && !table.past) listener(card);
  });

/** @param {string} id */
function showCard(id) {
  showPane("cards");
  redraw();
  requestAnimationFrame(() =>
    document.querySelector(`[data-card="${id}"]`)?.scrollIntoView({ block: "nearest" }),
  );
}

/**
 * Tells a player when a card begins to wait for them out of sight, and withdraws that once it is answered.
 * @param {Table} table @param {(card: Card) => string | undefined} question
 */
export function watchQuestions(table, question) {
  /** @type {Set<string>} */
  const asked = new Set();
  /** @type {{card: string, withdraw: () => void} | undefined} */
  let shown;
  /** @param {string} id @param {Card | null} card */
  function look(id, card) {
    const text = card && question(card);
    if (!text && asked.delete(id) && shown?.card === id) shown.withdraw();
    if (!text || asked.has(id)) return;
    asked.add(id);
    if (!table.isGm && !cardsInSight())
      shown = { card: id, withdraw: toast(text, { label: t("Show"), run: () => showCard(id) }) };
  }
  table.listen(({ type, changes }) => {
    for (const [id, card] of Object.entries(changes?.cards ?? {})) look(id, card);
    // Which pane is in sight is known only once the page has been drawn.
    if (type === "snapshot")
      requestAnimationFrame(() =>
        table
          .all("cards")
          .slice(-RECENT)
          .forEach((card) => look(card.id, card)),
      );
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
