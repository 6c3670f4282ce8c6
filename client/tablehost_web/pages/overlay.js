/** A transparent page for streaming software: the newest cards, and whatever the game adds. */
import { h } from "../core/dom.js";
import { cardView } from "../table/cards.js";

const CARDS_SHOWN = 3;

/** @param {Table} table @param {() => void} signedOut */
export function overlayPage(table, signedOut) {
  document.documentElement.classList.add("overlay");
  table.listen(() => table.connection.status === "ended" && signedOut());
  return () =>
    table.live &&
    h(
      "main.overlay-page",
      h("h1.unseen", table.view.table.info.name),
      table.client.overlay?.(table),
      h(
        ".overlay-cards",
        table
          .all("cards")
          .filter((card) => !card.secret)
          .slice(-CARDS_SHOWN)
          .map((card) => cardView(table, card)),
      ),
    );
}
