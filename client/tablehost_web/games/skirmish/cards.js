/** An order in the log. */
import { h } from "../../core/dom.js";
import { signed } from "../../core/words.js";
import { teamMark } from "./pieces.js";

/** What an action did to one unit. @param {Card} card @param {Json} hit */
export const changeText = (card, { amount }) =>
  card.kind === "buff" ? "Buff" : signed(card.healing ? amount : -amount);

/** On a phone the log is on another tab, so whoever waits sees the newest order by the board. @param {Table} table */
export function latestOrder(table) {
  const card = table.all("cards").findLast(({ unit, seq }) => unit && seq > table.view.table.match.seq);
  return card && h(".latest-order", { key: card.id }, h("strong", card.creature_name), orderCard(card));
}

/** @param {Card} card */
export function orderCard(card) {
  return h(
    ".order",
    { "data-team": card.team, class: { "taken-back": !card.applied } },
    h(
      ".row.wrap",
      teamMark(card.team),
      card.title && h("strong", card.title),
      h("span.muted", card.text),
      !card.applied && h("span.tag", "Taken back"),
    ),
    Object.values(card.targets ?? {}).map((hit) =>
      h(
        ".row.hit",
        h("span.grow", hit.name),
        card.kind !== "buff" && h("small", hit.after ? `${hit.before} → ${hit.after}` : "falls"),
        h("b", { class: { harm: hit.after < hit.before } }, changeText(card, hit)),
      ),
    ),
  );
}
