/** What the next roll is made with and against. One click then rolls it. */
import { typedFaces } from "../../ui/fields.js";
import { isNarrow, showPane } from "../../ui/workspace.js";
import { activeIds, focus, openedCreature, targetedIds } from "../../table/creatures/selection.js";

const FRESH = { advantage: 0, modifier: "", faces: "", dc: undefined };
/** They hold for one roll. */
export const nextRoll = { ...FRESH };

/** Each combatant keeps its own targets, so a GM need not pick again every turn. @type {Map<string, string[]>} */
const chosen = new Map();

/** @param {Table} table @param {string} id */
export function aimOf(table, id) {
  return {
    get targets() {
      return (chosen.get(id) ?? []).filter((target) => table.view.creatures[target]);
    },
    set targets(targets) {
      chosen.set(id, targets);
    },
  };
}

/** Targeting on the map or in the list aims the open combatant, and a GM's page follows the turn. @param {Table} table */
export function watchAim(table) {
  let acting = activeIds(table)[0];
  table.listen((frame) => {
    const open = openedCreature(table);
    if (open && frame.changes?.aims?.[table.you.member] !== undefined)
      chosen.set(open.id, targetedIds(table));
    if (table.isGm && acting !== activeIds(table)[0]) focus.opened = undefined;
    acting = activeIds(table)[0];
  });
}

/** @param {Table} table @param {string} command @param {Json} args */
export async function rollWith(table, command, args) {
  await table.send(command, { ...args, advantage: nextRoll.advantage, ...typedFaces(nextRoll.faces) });
  Object.assign(nextRoll, FRESH);
  if (isNarrow()) showPane("cards");
}

/** @param {Table} table @param {Creature} creature @param {Entity} action */
export function use(table, creature, action, all = false) {
  return rollWith(table, "action.use", {
    creature: creature.id,
    action: action.id,
    targets: aimOf(table, creature.id).targets,
    modifier: nextRoll.modifier,
    all,
  });
}
