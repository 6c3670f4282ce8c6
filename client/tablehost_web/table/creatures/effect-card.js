/** The lower half of a card that changes creatures: its targets, Apply and Undo. */
import { h } from "../../core/dom.js";
import { Refusal } from "../../core/feedback.js";
import { humanize, t } from "../../core/words.js";
import { button, findOffer, iconButton, offerButton } from "../../ui/controls.js";
import { openForm, openMenu } from "../../ui/dialogs.js";
import { icon } from "../../ui/icons.js";
import { cardTitle, rollingOffer, rollView } from "../cards.js";
import { targetPicker } from "./creature-parts.js";
import { highlights, selectedIds, targetedIds } from "./selection.js";

/** A card with nothing but an amount, such as typed damage. @param {Table} table @param {Card} card */
export const effectCard = (table, card) => [
  cardTitle(card),
  rollView(table, card),
  targetList(table, card),
  effectOffers(table, card),
];

/** @param {Table} table @param {Card} card @param {(row: Json, id: string) => Child} [more] The game's own part of a row. */
export function targetList(table, card, more) {
  const rows = Object.entries(card.targets ?? {});
  const editable = table.isGm && Boolean(card.apply_label);
  /** @param {string[]} add @param {string} otherwise */
  function addTargets(add, otherwise) {
    if (!add.length) throw new Refusal("no_targets", otherwise);
    return table.send("card.targets", { card: card.id, add });
  }
  function choose() {
    const before = rows.map(([id]) => id);
    const form = { targets: before };
    openForm(
      t("Choose targets"),
      t("Done"),
      () => targetPicker(table, form),
      () =>
        table.send("card.targets", {
          card: card.id,
          add: form.targets.filter((id) => !before.includes(id)),
          remove: before.filter((id) => !form.targets.includes(id)),
        }),
    );
  }
  return [
    rows.length > 0 &&
      h(
        "ul.targets",
        { class: { applied: card.applied, healing: card.healing } },
        rows.map(([id, row]) =>
          h(
            "li",
            { key: id, ...highlights(id) },
            h(
              ".row",
              icon(card.applied ? "check" : "target"),
              h("span.grow", row.name),
              row.became &&
                h("span.badge", { class: { good: row.became === "healthy" } }, t(humanize(row.became))),
              row.before === undefined
                ? row.amount !== undefined &&
                    h("b", row.struck !== undefined && h("s", row.struck), ` ${row.amount}`)
                : h("b", (!row.before && row.also) || `${row.before} → ${row.after}`),
              editable &&
                iconButton("close", t("Remove {name}", { name: row.name }), () =>
                  table.send("card.targets", { card: card.id, remove: [id] }),
                ),
            ),
            (row.why || row.temp_hp || row.also) &&
              h(
                "small",
                [
                  row.why,
                  row.before && row.also,
                  row.temp_hp && t("temporary HP {change}", { change: row.temp_hp.join(" → ") }),
                ]
                  .filter(Boolean)
                  .join(" · "),
              ),
            more?.(row, id),
          ),
        ),
      ),
    !rows.length && card.apply_label && h("small", t("No targets selected")),
    editable &&
      h(
        ".target-tools",
        button(
          `+ ${t("Selected")}`,
          () =>
            addTargets(selectedIds(table), t("Select tokens on the map, or creatures in the list, first.")),
          { small: true },
        ),
        button(
          `◎ ${t("Targeted")}`,
          () => addTargets(targetedIds(table), t("Target creatures on the map or in the list first.")),
          { small: true },
        ),
        button(t("Choose…"), choose, { small: true }),
      ),
  ];
}

/**
 * The card's buttons. What belongs to a player waits behind "Act for" on a GM's page.
 * @param {Table} table @param {Card} card @param {object} options
 * @param {string[]} [options.rolling] Commands that roll dice.
 * @param {(offer: Offer) => boolean} [options.elsewhere] Offers that the game draws itself.
 * @param {Record<string, (table: Table, offer: Offer) => unknown>} [options.dialogs] By command, what asks more before it is sent.
 */
export function effectOffers(table, card, { rolling = [], elsewhere = () => false, dialogs = {} } = {}) {
  const drawn = card.offers.filter((offer) => !offer.act_for && !elsewhere(offer));
  const own = drawn.filter(({ name }) => !dialogs[name]);
  /** @param {Offer} offer */
  const take = (offer) => () =>
    dialogs[offer.name] ? dialogs[offer.name](table, offer) : table.accept(offer);
  const forOthers = card.offers.filter((offer) => offer.act_for);
  const waiting = table.isGm && card.apply_label && !findOffer(card, "card.apply");
  const why = Object.keys(card.targets ?? {}).length
    ? t("Finish the rolls on this card first.")
    : t("No targets selected. Add one first.");
  return [
    drawn.map(
      (offer) => table.plays && dialogs[offer.name] && button(offer.label, take(offer), { icon: "spark" }),
    ),
    card.undone &&
      h(
        "p.row.undone-note",
        icon("undo"),
        card.undone === "reversed"
          ? t("Undone. What happened since was worked out again without it.")
          : t("Undone."),
      ),
    h(
      ".card-offers",
      own.map((offer) =>
        rolling.includes(offer.name)
          ? rollingOffer(table, offer, { primary: true, icon: "dice" })
          : offerButton(
              table,
              offer,
              offer.name === "card.undo"
                ? { icon: "undo", small: true }
                : { primary: offer.name === "card.apply" },
            ),
      ),
      waiting &&
        h("span", { "data-tip": why }, button(card.apply_label, undefined, { disabled: true, title: why })),
      table.isGm &&
        forOthers.length > 0 &&
        button(
          t("Act for…"),
          (_, anchor) =>
            openMenu(
              anchor,
              forOthers.map((offer) => ({ label: offer.label, run: take(offer) })),
            ),
          { small: true },
        ),
    ),
  ];
}
