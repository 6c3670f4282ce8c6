/** One card: the frame that all share, and the plain kinds. */
import { h, memo } from "../core/dom.js";
import { humanize, t, when } from "../core/words.js";
import { iconButton, offerButton } from "../ui/controls.js";
import { openForm } from "../ui/dialogs.js";
import { describeDie, diceRow } from "../ui/dice.js";
import { facesField, mayTypeDice, typedFaces } from "../ui/fields.js";
import { icon } from "../ui/icons.js";
import { lootCard } from "./loot.js";
import { partyCheckCard, passageCard, rollTools } from "./page-cards.js";

const FRESH_SECONDS = 3;

/** It is drawn again when the card changes, and while it offers a player something, with the view. @param {Table} table @param {Card} card */
export function cardView(table, card) {
  return memo(
    card.id,
    [card, table.plays, table.isGm, table.settings, !table.isGm && card.offers.length > 0 && table.view],
    () =>
      h(
        "article.card",
        {
          "data-card": card.id,
          "data-kind": card.kind,
          "data-outcome": card.outcome,
          class: { secret: card.secret, fresh: table.now() - card.time < FRESH_SECONDS },
        },
        card.kind !== "notice" &&
          h(
            ".card-head",
            h("strong", card.creature_name || card.author_name || t("The table")),
            card.secret && h("span.tag", icon("hidden"), audience(table, card)),
            card.entered &&
              h("span.tag", { "data-tip": t("These faces were typed in from real dice.") }, t("Real dice")),
            h("time", when(card.time)),
          ),
        cardBody(table, card),
        rollTools(table, card),
      ),
  );
}

/** @param {Table} table @param {Card} card */
function cardBody(table, card) {
  if (card.kind === "passage") return passageCard(card);
  if (card.kind === "loot") return lootCard(table, card);
  if (card.kind === "party_check")
    return partyCheckCard(table, card, (offer) =>
      rollingOffer(table, offer, { primary: !table.isGm, small: true }),
    );
  return table.client.card?.(table, card) ?? plainCard(table, card);
}

/** @param {Table} table @param {Card} card */
function audience(table, card) {
  if (!["whisper", "passage"].includes(card.kind)) return t("Secret");
  const names = (card.to ?? []).filter((id) => id !== card.author).map((id) => table.memberName(id) ?? "?");
  return t("To {names}", { names: names.join(", ") || card.author_name });
}

/** @param {Table} table @param {Card} card */
export function plainCard(table, card) {
  return [
    cardTitle(card),
    card.text && h("p.typed", card.text),
    rollView(table, card),
    h(
      ".card-offers",
      card.offers.map((offer) => offerButton(table, offer)),
    ),
  ];
}

/** @param {Card} card @param {Child} [label] Stands in for the outcome's own word. */
export function cardTitle(card, label) {
  const outcome =
    card.outcome && (label ?? (card.outcome === "crit" ? t("Crit!") : t(humanize(card.outcome))));
  return (
    (card.title || outcome) &&
    h(".card-title", h("strong", card.title), outcome && h("span.outcome", outcome))
  );
}

/**
 * Dice and their total, with a breakdown to open.
 * @param {Table} table @param {Card} card @param {{total?: Child, unit?: Child, dice?: Child, more?: Child}} options
 */
export function rollView(
  table,
  card,
  { total = card.total ?? card.check, unit, dice = diceRow(card.dice), more } = {},
) {
  if (total === undefined && !card.dice) return null;
  return [
    h(".roll", dice, h(".total", h("strong", total), unit && h("small", unit))),
    card.formula &&
      h(
        "details.breakdown",
        { open: table.settings.auto_expand_rolls },
        h("summary", card.formula),
        h("p", (card.dice ?? []).map(describeDie).join(" · ")),
        more,
      ),
  ];
}

/** An offer that rolls, with a way to type in real dice beside it. @param {Table} table @param {Offer} offer @param {import("../ui/controls.js").ButtonOptions} options */
export function rollingOffer(table, offer, options = {}) {
  function typeIn() {
    const form = { faces: "" };
    openForm(
      offer.label,
      t("Roll"),
      () => facesField(table, form),
      () => table.accept(offer, typedFaces(form.faces)),
    );
  }
  return (
    table.plays &&
    h(
      ".joined",
      { key: offer.name + offer.label },
      offerButton(table, offer, options),
      mayTypeDice(table) && iconButton("edit", t("Type in real dice"), typeIn),
    )
  );
}
