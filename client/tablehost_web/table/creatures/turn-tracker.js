/** The turn order as a carousel, the buttons that move it on, and the your-turn cue. */
import { h, memo } from "../../core/dom.js";
import { toast } from "../../core/feedback.js";
import { plural, t } from "../../core/words.js";
import { avatar, nameParts } from "../../ui/avatar.js";
import { findOffer, iconButton, offerButton } from "../../ui/controls.js";
import { confirmed, openMenu } from "../../ui/dialogs.js";
import { isNarrow } from "../../ui/workspace.js";
import { rehearsalItem } from "../rehearsal/dialog.js";
import { creatureMenu, healthBar, monstersAtHand } from "./creature-parts.js";
import { activeIds, highlights, openSheet, ownCreatures, placedTurns, selectedIds } from "./selection.js";

const FACES_SHOWN = 5;

/** The marker alone does not say so: during a secret turn it rests on whoever is next. @param {Table} table */
const ownActing = (table) =>
  findOffer(table.view.table.combat, "combat.next") &&
  ownCreatures(table).find(
    ({ id, conditions }) => activeIds(table).includes(id) && !conditions.includes("dead"),
  );

/** Tells a player when their turn comes, also in a tab out of sight. @param {Table} table */
export function watchTurns(table) {
  let cued = "";
  let withdraw = () => {};
  // Whoever acts has seen it, and it would cover the title of the dialog that they open.
  addEventListener("click", () => withdraw(), true);
  table.listen(() => {
    const acting = table.plays && !table.isGm ? ownActing(table) : undefined;
    const turn = acting ? `${table.view.table.combat.round} ${acting.id}` : "";
    if (turn === cued) return;
    cued = turn;
    document.title = (acting ? `▶ ${t("Your turn")} · ` : "") + document.title.replace(/^▶ .*? · /, "");
    withdraw();
    if (!acting) return;
    withdraw = toast(t("Your turn, {name}.", { name: acting.name }));
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(150);
  });
}

/** For a phone, where the turn order is behind another tab. @param {Table} table */
export function whoseTurn(table) {
  const { order, combat } = table.view.table;
  const acting = table.view.creatures[order?.turns[combat.marker]?.creatures[0] ?? ""];
  const waits = isNarrow() && !table.isGm && !ownActing(table);
  return waits && acting && h("span.whose-turn", avatar(acting), h("b", acting.name));
}

/** The round, and the buttons to start, advance and end a fight. @param {Table} table */
export function turnControls(table) {
  const { combat } = table.view.table;
  const [start, next, previous, end] = ["start", "next", "previous", "end"].map(
    (name) => table.plays && findOffer(combat, `combat.${name}`),
  );
  return h(
    ".turn-controls",
    { class: { yours: next && !table.isGm } },
    combat.round > 0 &&
      h(
        "span.round",
        { role: "status" },
        next && !table.isGm ? t("Your turn") : t("Round {number}", { number: combat.round }),
      ),
    start && startButton(table, start),
    end &&
      iconButton("back", t("Previous turn"), () => previous && table.accept(previous), {
        disabled: !previous,
        class: { roomy: true },
      }),
    next && offerButton(table, next, { primary: true }),
    end && iconButton("close", t("End combat"), () => endCombat(table, end), { class: { roomy: true } }),
  );
}

/**
 * The selection. A side that it leaves empty is filled from the offer: the party, or the living foes that it sees.
 * @param {Table} table @param {Offer} start
 */
export function starters(table, start) {
  /** @param {string[]} ids @param {boolean} heroes */
  const side = (ids, heroes) =>
    ids.flatMap((id) => table.view.creatures[id] ?? []).filter(({ kind }) => (kind === "hero") === heroes);
  return [true, false].flatMap((heroes) => {
    const selected = side(selectedIds(table), heroes);
    return selected.length ? selected : side(start.args.creatures, heroes);
  });
}

/** @param {Table} table @param {Offer} start */
function startButton(table, start) {
  const who = starters(table, start);
  const names = t("Fighting: {names}", { names: who.map(({ name }) => name).join(", ") });
  const args = { creatures: who.map(({ id }) => id) };
  return [
    who.length > 0 &&
      h(
        "span.starters",
        { role: "img", tabindex: 0, "aria-label": names, "data-tip": names },
        h("span.faces", who.slice(0, FACES_SHOWN).map(avatar)),
        h("small", plural("{count} fighter", "{count} fighters", who.length)),
      ),
    offerButton(table, { ...start, args }, { icon: "sword", primary: true }),
  ];
}

/** @param {Table} table @param {Offer} end */
export async function endCombat(table, end) {
  const text = t("The turn order and the initiative rolls are dropped.");
  if (await confirmed(t("End the fight?"), text, end.label)) await table.accept(end);
}

/** The same for a menu, where the bar has no room for them. @param {Table} table @returns {MenuItems} */
export function turnMenu(table) {
  const [previous, end] = ["previous", "end"].map(
    (name) => table.isGm && findOffer(table.view.table.combat, `combat.${name}`),
  );
  return [
    previous && { label: previous.label, icon: "back", run: () => table.accept(previous) },
    end && { label: end.label, icon: "close", run: () => endCombat(table, end) },
    rehearsalItem(table, () => monstersAtHand(table)),
  ];
}

/** @param {Table} table @param {(creature: Creature) => Child} [summary] Drawn from the creature alone. */
export function carousel(table, summary) {
  const { order, combat } = table.view.table;
  const turns = order?.turns ?? [];
  const placed = placedTurns(table);
  return (
    combat.round > 0 &&
    h(
      "ol.carousel",
      { "aria-label": t("Turn order"), tabindex: 0 },
      turns.map((turn, index) => {
        const creatures = turn.creatures.flatMap((id) => table.view.creatures[id] ?? []);
        const standing = creatures.filter(({ health }) => health !== "down");
        const first = standing[0] ?? creatures[0];
        const [active, place] = [index === combat.marker, placed.indexOf(turn)];
        const delayed = active && combat.delayed;
        return (
          first &&
          memo(
            `${turn.creatures[0]}.${turn.follows}`,
            [...creatures, active, delayed, place, table.isGm],
            () =>
              h(
                "li",
                {
                  "aria-current": active ? "step" : null,
                  "data-kind": first.kind,
                  "data-health": first.health,
                  class: { unseen: first.unseen },
                  ...highlights(first.id),
                  ...(table.isGm && place >= 0 && reorders(table, first.id, place)),
                },
                active && h("span", { ref: scrollToMiddle }),
                h(
                  "button.plain",
                  {
                    onclick: (_, anchor) =>
                      table.isGm
                        ? openMenu(anchor, creatureMenu(table, turn.creatures))
                        : openSheet(first.id),
                  },
                  avatar(creatures.length > 1 ? { ...first, name: nameParts(first.name).stem } : first),
                  creatures.length > 1 && h("span.count", `×${standing.length}`),
                  first.kind === "solo" && h("span.count", t("Boss")),
                  delayed && h("span.count", t("Delays")),
                  h("span.name", creatures.length > 1 ? nameParts(first.name).stem : first.name),
                  healthBar(first),
                  summary?.(first),
                ),
              ),
          )
        );
      }),
    )
  );
}

/** Moves the carousel alone; `scrollIntoView` would move the page too. @param {HTMLElement} marker */
function scrollToMiddle(marker) {
  const [turn, list] = [marker.closest("li"), marker.closest("ol")];
  if (turn && list)
    list.scrollTo(
      turn.offsetLeft - (list.clientWidth - turn.offsetWidth) / 2,
      turn.offsetTop - (list.clientHeight - turn.offsetHeight) / 2,
    );
}

/** @param {Table} table @param {string} creature @param {number} to @returns {Props} */
function reorders(table, creature, to) {
  const type = "application/x-tablehost-turn";
  return {
    draggable: "true",
    ondragstart: (event) => event.dataTransfer?.setData(type, creature),
    ondragover: (event) => event.dataTransfer?.types.includes(type) && event.preventDefault(),
    ondrop: (event) => table.send("combat.move", { creature: event.dataTransfer?.getData(type), to }),
  };
}
