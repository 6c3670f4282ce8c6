/** Which creatures this person is looking at. Selection stays in the page; targets are told to the table. */
import { redraw } from "../../core/dom.js";
import { Refusal } from "../../core/feedback.js";
import { t } from "../../core/words.js";
import { toggled } from "../../ui/controls.js";
import { showPane } from "../../ui/workspace.js";

export const focus = {
  /** @type {string[]} */
  selected: [],
  /** The creature whose sheet is open. @type {string | undefined} */
  opened: undefined,
  /** @type {string | undefined} */
  hovered: undefined,
  /** The scene a GM is preparing, if not the shown one. @type {string | undefined} */
  scene: undefined,
  /** A square that the map is to go to, once. @type {Point | undefined} */
  place: undefined,
};

/** @param {Table} table */
export const selectedIds = (table) => focus.selected.filter((id) => table.view.creatures[id]);

/** @param {Table} table @returns {string[]} */
export const targetedIds = (table) => table.view.aims[table.you.member]?.creatures ?? [];

/** @param {Table} table @param {string} id */
export const toggleTarget = (table, id) =>
  table.send("aim.set", { creatures: toggled(targetedIds(table), id) });

/** @param {Table} table @returns {Scene | undefined} */
export const viewedScene = (table) =>
  table.view.scenes[focus.scene ?? ""] ?? table.view.scenes[table.view.table.stage.scene];

/** @param {Table} table @returns {string[]} The creatures whose turn it is. */
export const activeIds = (table) =>
  table.view.table.order?.turns[table.view.table.combat.marker]?.creatures ?? [];

/** @param {Table} table */
export const fighterIds = (table) => [
  ...new Set(table.view.table.order?.turns.flatMap((turn) => turn.creatures)),
];

/** The turns that can be moved: a boss's follow the heroes'. @param {Table} table */
export const placedTurns = (table) =>
  (table.view.table.order?.turns ?? []).filter(
    (turn) => table.view.creatures[turn.creatures[0]]?.kind !== "solo",
  );

/** @param {Table} table */
export const ownCreatures = (table) =>
  table.all("creatures").filter(({ owner }) => owner === table.you.member);

/** The sheet to show: the one opened, else one's own hero, else whoever is acting. @param {Table} table @returns {Creature | undefined} */
export function openedCreature(table) {
  const { creatures } = table.view;
  const heroes = table.you.role === "player" ? ownCreatures(table).filter(({ kind }) => kind === "hero") : [];
  const own = heroes.find(({ conditions }) => !conditions.includes("dead")) ?? heroes[0];
  return (
    creatures[focus.opened ?? ""] ??
    own ??
    (table.plays && !table.isGm ? undefined : creatures[activeIds(table)[0]])
  );
}

/** @param {string} id */
export function openSheet(id) {
  focus.opened = id;
  showPane("sheet");
}

/** Props that light up a creature's token while the pointer is over an element. @param {string} id @returns {Props} */
export function highlights(id) {
  /** @param {string | undefined} hovered */
  const set = (hovered) => () => {
    focus.hovered = hovered;
    redraw();
  };
  // An element that is removed under the pointer gets no `pointerleave`.
  const removed = () => focus.hovered === id && set(undefined)();
  return { onpointerenter: set(id), onpointerleave: set(undefined), ref: () => removed };
}

/**
 * A creature as it is now, for an editor that saves. Whoever no longer plays it sees less of it, which must
 * not pass for someone else's edit. @param {Table} table @param {Creature} opened
 */
export function stillPlayed(table, { id, name }) {
  const now = table.view.creatures[id];
  if (!now) throw new Refusal("not_found", t("{name} has left the table.", { name }));
  if (!table.controls(now.owner)) throw new Refusal("not_allowed", t("You do not play {name}.", { name }));
  return now;
}
