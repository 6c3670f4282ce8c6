import { h } from "/static/core/dom.js";
import { offerButton } from "/static/ui/controls.js";
import { diceRow } from "/static/ui/dice.js";
import { workspace } from "/static/ui/workspace.js";
import { feed } from "/static/table/feed.js";

/** @param {Table} table */
function cups(table) {
  /** @type {{bid?: Json, offers?: Offer[]}} */
  const { bid, offers = [] } = table.view.table.round;
  return h(
    ".stack.padded",
    h("h2", bid ? `The bid is ${bid.count} × ${bid.face}` : "Open the bidding"),
    h(
      ".row.wrap",
      offers.map((offer) => offerButton(table, offer)),
    ),
    table
      .all("cups")
      .map((cup) =>
        h(
          ".panel.cup",
          { key: cup.id },
          h("strong", cup.name),
          h("small", `Lost: ${cup.losses}`),
          diceRow(cup.faces?.map((/** @type {number} */ face) => ({ sides: 6, face }))),
        ),
      ),
  );
}

/** @type {GameClient} */
export default {
  draw: (table) =>
    workspace([
      { width: "1fr", panes: [{ id: "cups", label: "Cups", icon: "people", draw: () => cups(table) }] },
      { width: "360px", panes: [{ id: "cards", label: "Rolls", icon: "dice", draw: () => feed({ table }) }] },
    ]),
};
