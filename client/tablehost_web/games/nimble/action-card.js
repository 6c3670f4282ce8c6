/** The card of a used action: its roll, its saves and conditions, and each target's answer. */
import { h } from "../../core/dom.js";
import { Refusal } from "../../core/feedback.js";
import { button, offerButton } from "../../ui/controls.js";
import { openForm, openMenu } from "../../ui/dialogs.js";
import { diceRow, dieView } from "../../ui/dice.js";
import { icon } from "../../ui/icons.js";
import { cardTitle, rollView } from "../../table/cards.js";
import { explainBadge } from "../../table/creatures/conditions.js";
import { effectOffers, targetList } from "../../table/creatures/effect-card.js";
import { selectedIds } from "../../table/creatures/selection.js";
import { richText } from "../../table/rich-text.js";
import { advantageText, DIE_SIZES, openActivation, poolPicker } from "./activation.js";
import { extrasOf } from "./features.js";

/** @param {Offer} offer @returns {string | undefined} The target whose row holds this offer. */
const answerOf = ({ name, args }) =>
  ["card.defend", "card.take"].includes(name) ? args.creature : undefined;

/** @param {Table} table @param {Card} card */
export function actionCard(table, card) {
  /** @type {{parts?: Json[], notes?: string[], edits?: string[], conditions?: Badge[], [more: string]: any}} */
  const { parts = [], notes = [], edits = [], conditions = [], save } = card;
  const caption = [card.caption, card.advantage && advantageText(card.advantage)].filter(Boolean).join(" · ");
  const answering = new Set(card.offers.filter(({ args }) => args.answers).map(({ args }) => args.creature));
  // A GM's list of what to do for players must say for whom.
  const offers = card.offers.map((offer) => {
    const name = table.view.creatures[offer.args.creature ?? offer.args.creatures?.[0]]?.name;
    const whose = offer.act_for || (offer.args.answers && answering.size > 1);
    return whose && name && offer.name !== "card.interpose"
      ? { ...offer, label: `${name}: ${offer.label}` }
      : offer;
  });
  return h(
    ".action-card.stack",
    { style: { "--heat": card.chain ?? 0 } },
    cardTitle(card),
    caption && h("small", caption),
    !card.creature && card.kind !== "moment" && h("small", "You cannot see where it comes from."),
    !card.dice && richText(table, card.description),
    rollView(table, card, {
      total: card.outcome === "miss" && !card.total ? "–" : card.total,
      unit: card.chain_open
        ? "so far"
        : card.outcome === "miss" && !card.total
          ? "no damage"
          : (card.damage_type ?? (card.kind === "attack" ? "damage" : parts[0]?.label)),
      dice: card.editable && table.plays ? editableDice(table, card) : undefined,
      more: [
        parts.length > 1 &&
          parts.map(({ label, formula, total, missed }) =>
            h("p", `${formula} ${label}: ${missed ? "missed" : total}`),
          ),
        richText(table, card.description),
      ],
    }),
    edits.map((edit) => h("small.edit", icon("edit"), edit)),
    notes.length > 0 &&
      h(
        ".notes",
        notes.map((note) => richText(table, note)),
      ),
    save &&
      h(
        ".save",
        h("strong", save.label),
        h(
          "dl.pairs",
          ["failed", "passed"].map((branch) => [
            h("dt", branch === "failed" ? "Fail" : "Pass"),
            h("dd", save[branch].join(", ") || "nothing"),
          ]),
        ),
      ),
    conditions.length > 0 &&
      h(
        ".badges",
        conditions.map((condition) => conditionPill(table, card, condition)),
      ),
    targetList(table, withStruck(card), (row, id) => answers(table, card, row, id)),
    saveForSelected(table, card),
    effectOffers(
      table,
      { ...card, offers },
      {
        rolling: ["card.roll_again", "card.save"],
        elsewhere: (offer) => Boolean(answerOf(offer)),
        dialogs: { "card.spend": openSpend, "action.use": openGranted },
      },
    ),
  );
}

/** On a card without targets, the selected tokens can roll the save, which makes them its targets. @param {Table} table @param {Card} card */
function saveForSelected(table, card) {
  if (!table.isGm || !card.save || card.applied || Object.keys(card.targets ?? {}).length) return null;
  function roll() {
    const creatures = selectedIds(table);
    if (!creatures.length) throw new Refusal("no_targets", "Select the tokens that must save first.");
    return table.send("card.save", { card: card.id, creatures });
  }
  return button("Roll Save for the selected", roll, { icon: "dice" });
}

/** @param {Table} table @param {Offer} offer */
function openGranted(table, { args, label }) {
  const creature = table.view.creatures[args.creature];
  const action = table.view.features[args.action] ??
    extrasOf(table, creature).find(({ id }) => id === args.action) ?? {
      id: args.action,
      name: label.replace(`${creature.name}: `, ""),
    };
  openActivation(table, creature, action, args);
}

/** @param {Card} card @returns {Card} */
function withStruck(card) {
  return {
    ...card,
    targets: Object.fromEntries(
      Object.entries(card.targets ?? {}).map(([id, row]) => [id, { ...row, struck: row.incoming }]),
    ),
  };
}

/** @param {Table} table @param {Card} card @param {Json} row @param {string} id */
function answers(table, card, row, id) {
  const offers = card.offers.filter((offer) => !offer.act_for && answerOf(offer) === id);
  const { defend, save } = row;
  const canDefend = defend && offers.some(({ name }) => name === "card.defend");
  return [
    row.instead_of && h("small", `Stepped in for ${row.instead_of}`),
    row.response === "take" && h("small", "Took it"),
    save &&
      h(
        ".row.saved",
        diceRow(save.dice),
        h(
          "span.badge",
          { class: { good: save.passed } },
          save.passed ? "Passed" : "Failed",
          save.check !== undefined && ` with ${save.check}`,
        ),
      ),
    table.plays &&
      offers.length > 0 &&
      h(
        ".defend.stack",
        canDefend &&
          h(
            "p",
            `${defend.incoming} damage − ${defend.armor} Armor = `,
            h("strong", defend.after),
            " if you Defend.",
            reactionCost({ table, id }),
          ),
        canDefend &&
          defend.after > (table.view.creatures[id]?.temp_hp ?? 0) &&
          table.view.creatures[id]?.hp === 0 &&
          h("small", "At 0 HP any damage gives the same Wounds, so Defend does not help here."),
        h(
          ".card-offers",
          offers.map((offer) =>
            offerButton(table, offer, offer.name === "card.defend" ? { primary: true, icon: "shield" } : {}),
          ),
        ),
      ),
  ];
}

/** @param {{table: Table, id: string}} props */
const reactionCost = ({ table, id }) =>
  h("small", table.view.creatures[id]?.reaction_cost ?? "Outside a fight it costs nothing.");

/** @param {Table} table @param {Card} card @param {Badge} condition */
function conditionPill(table, card, condition) {
  const label = [condition.name, condition.rounds && h("b", condition.rounds)];
  const mine = (/** @type {string} */ id) => table.controls(table.view.creatures[id]?.owner);
  const targets = Object.keys(card.targets ?? {}).filter(mine);
  if (!table.isGm && !targets.length)
    return h("span.badge", { class: { good: condition.good }, "data-tip": explainBadge(condition) }, label);
  function toggle() {
    const selected = selectedIds(table).filter(mine);
    const chosen = selected.length ? selected : targets;
    if (!chosen.length) throw new Refusal("no_targets", "Select a token first.");
    return table.send("condition.add", {
      creatures: chosen,
      condition: condition.name,
      rounds: condition.rounds,
      toggle: true,
    });
  }
  return h(
    "button.badge",
    {
      class: { good: condition.good },
      "data-tip": `${explainBadge(condition)} Click to apply it to the selected tokens, or else the targets.`,
      onclick: toggle,
    },
    label,
  );
}

/** @param {Table} table @param {Card} card */
function editableDice(table, card) {
  const dice = card.dice ?? [];
  /** @param {string} label @param {Json} args @returns {MenuItem} */
  const edit = (label, args) => ({
    label,
    run: () => table.send("card.edit_dice", { card: card.id, ...args }),
  });
  /** @param {string} label @param {Json} args @returns {MenuItem} */
  const sized = (label, args) => ({
    label,
    run: (anchor) =>
      openMenu(
        anchor,
        DIE_SIZES.map((sides) => edit(`d${sides}`, { ...args, sides })),
      ),
  });
  /** @param {number} die @returns {MenuItems} */
  const menu = (die) => [
    edit("Reroll", { op: "reroll", die }),
    edit("Maximize", { op: "maximize", die }),
    edit("Minimize", { op: "minimize", die }),
    sized("Resize…", { op: "resize", die }),
    die > 0 && edit("Move to the front", { op: "move", die, to: 0 }),
    die < dice.length - 1 && edit("Move right", { op: "move", die, to: die + 1 }),
    sized("Add a die…", { op: "add" }),
    { ...edit("Remove", { op: "remove", die }), danger: true },
  ];
  return h(
    ".dice",
    dice.map((die, index) =>
      dieView(die, { onclick: (_, anchor) => openMenu(anchor, menu(index)), "aria-haspopup": "menu" }),
    ),
  );
}

/** @param {Table} table @param {Offer} offer */
function openSpend(table, offer) {
  const feature = table.view.features[offer.args.action];
  /** @type {any[]} */
  const pools = table.view.creatures[offer.args.creature].pools.filter(
    (/** @type {Json} */ { faces }) => faces.length,
  );
  const pool = pools.find(({ id }) => id === feature.spends) ?? pools[0];
  let spend = [0];
  openForm(
    offer.label,
    "Spend",
    () => [richText(table, feature.description), poolPicker(pool, spend, (places) => (spend = places))],
    () => table.accept(offer, { spend }),
  );
}
