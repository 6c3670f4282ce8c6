/** Whom an action's dialog opens with. What a person last targeted may have been meant for something else. */
import { targetedIds } from "../../table/creatures/selection.js";

/** @typedef {{aim: "foes" | "allies" | null, max_targets: number | null}} Reach An area has no `max_targets`. */

/** @param {Creature} creature */
const inParty = ({ kind, owner }) => kind === "hero" || Boolean(owner);

/** @param {Creature} user @param {Reach["aim"]} aim @returns {(other: Creature) => boolean} */
export const onTheSide = (user, aim) => (other) => (inParty(other) === inParty(user)) === (aim === "allies");

/** @param {Table} table @param {Creature} user @param {Reach} reach */
export function fittingTargets(table, user, { aim, max_targets: most }) {
  const fromTemplate = Boolean(table.view.aims[table.you.member]?.area);
  if (!aim || (fromTemplate && most !== null)) return [];
  /** A blast does not spare friends. @param {Creature} other */
  const caught = (other) => most === null && aim === "foes" && other.id !== user.id;
  const fitting = targetedIds(table)
    .flatMap((id) => table.view.creatures[id] ?? [])
    .filter((other) => !other.conditions.includes("dead") && (caught(other) || onTheSide(user, aim)(other)));
  return fitting.length > Math.max(1, most ?? Infinity) ? [] : fitting.map(({ id }) => id);
}
