/** What the next roll is made with and against. One click then rolls it. */
import { h } from "../../core/dom.js";
import { avatar } from "../../ui/avatar.js";
import { button } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialogs.js";
import { typedFaces } from "../../ui/fields.js";
import { isNarrow, showPane } from "../../ui/workspace.js";
import { creaturesInPlay } from "../../table/creatures/creature-parts.js";
import { activeIds, focus, openedCreature, targetedIds } from "../../table/creatures/selection.js";
import { isBlind } from "./darkness.js";

const FRESH = {
  advantage: /** @type {number | undefined} */ (undefined),
  modifier: "",
  faces: "",
  dc: undefined,
  secret: false,
  talents: /** @type {string[]} */ ([]),
};
/** They hold for one roll. */
export const nextRoll = { ...FRESH };

/** What was picked, or else what the dark suggests. @param {Table} table @param {string} id */
export const advantageOf = (table, id) => nextRoll.advantage ?? (isBlind(table, id) ? -1 : 0);

/**
 * Each combatant keeps its own targets, so a GM need not pick again every turn. `usedTo` is what was last rolled
 * against them.
 * @type {Map<string, {targets: string[], usedTo?: string}>}
 */
const chosen = new Map();

/** @param {Creature} one */
export const isDead = (one) => one.conditions.includes("dead");

/** @param {Creature} one @param {Creature} other */
export const areFoes = (one, other) => (one.allegiance === "ally") !== (other.allegiance === "ally");

/** @param {Table} table */
export const living = (table) => creaturesInPlay(table).filter((one) => !isDead(one));

/** @param {Table} table @param {string} id */
export function aimOf(table, id) {
  return {
    get targets() {
      const here = living(table).map((one) => one.id);
      return (chosen.get(id)?.targets ?? []).filter((target) => here.includes(target));
    },
    set targets(targets) {
      chosen.set(id, { targets });
    },
  };
}

/** Targeting on the map or in the list aims the open combatant, and a GM's page follows the turn. @param {Table} table */
export function watchAim(table) {
  let [acting, targeted] = [activeIds(table)[0], targetedIds(table)];
  table.listen((frame) => {
    const open = openedCreature(table);
    // A marked creature that is removed or hidden changes the marks too, but nobody has aimed then.
    const lost = targeted.some((id) => !table.view.creatures[id]);
    if (open && !lost && frame.changes?.aims?.[table.you.member] !== undefined)
      aimOf(table, open.id).targets = targetedIds(table);
    if (table.isGm && acting !== activeIds(table)[0]) focus.opened = undefined;
    [acting, targeted] = [activeIds(table)[0], targetedIds(table)];
  });
}

/** @param {Table} table @param {string} command @param {Json} args */
export function rollWith(table, command, args) {
  return rollPlain(table, command, { ...args, advantage: advantageOf(table, args.creature) });
}

/** For a roll without a d20, too. @param {Table} table @param {string} command @param {Json} args */
export async function rollPlain(table, command, args) {
  await table.send(command, { ...args, ...typedFaces(nextRoll.faces) });
  Object.assign(nextRoll, FRESH);
  if (isNarrow()) showPane("cards");
}

/** A spell without dice may be for friend or foe, so it is a purpose of its own. @param {Entity} action */
function purposeOf(action) {
  if (action.healing) return "heal";
  if (action.kind === "attack" || action.dice) return "harm";
  return action.kind === "spell" ? action.id : undefined;
}

/** Why the remembered targets will not do for this action, if they will not. @param {Table} table @param {Creature} user @param {Entity} action */
function misfit(table, user, action) {
  const [before, purpose] = [chosen.get(user.id), purposeOf(action)];
  const targets = aimOf(table, user.id).targets.map((id) => table.view.creatures[id]);
  if (!before && action.kind === "attack" && living(table).some((one) => areFoes(user, one)))
    return `${user.name} has no target yet.`;
  if (!before?.targets.length) return undefined;
  if (!targets.length) {
    const last = table.view.creatures[before.targets[0]];
    return last && isDead(last) ? `${last.name} is dead.` : "The last target is gone.";
  }
  const friend = targets.find((one) => !areFoes(user, one));
  if (action.kind === "attack" && friend && targets.some((one) => areFoes(user, one)))
    return `${friend.name} is marked too, and is on the same side.`;
  if (!purpose || before.usedTo === purpose) return undefined;
  if (before.usedTo === "heal") return `${targets[0].name} was picked to be healed.`;
  if (before.usedTo && (purpose === action.id || (purpose === "harm" && friend)))
    return `${targets[0].name} was picked for something else.`;
  const foe = purpose === "heal" && targets.find((one) => areFoes(user, one));
  return foe ? `${foe.name} is on the other side.` : undefined;
}

/** @param {Table} table @param {Creature} user @param {Entity} action */
export function use(table, user, action, all = false) {
  const onSelf = action.range?.toLowerCase() === "self" && purposeOf(action) !== "harm";
  /** @param {string[]} targets */
  async function roll(targets) {
    const args = {
      creature: user.id,
      action: action.id,
      targets,
      modifier: nextRoll.modifier,
      all,
      living: true,
      talents: nextRoll.talents,
    };
    await rollWith(table, "action.use", args);
    if (onSelf) return;
    chosen.set(user.id, { targets, usedTo: purposeOf(action) ?? chosen.get(user.id)?.usedTo });
  }
  if (onSelf) return roll([user.id]);
  const reason = misfit(table, user, action);
  if (!reason) return roll(aimOf(table, user.id).targets);
  /** @param {Creature} one */
  const likely = (one) => Number(areFoes(user, one) !== Boolean(action.healing));
  // The second tap of a double tap must not land on a name in the dialog, so the click counts as slow work.
  return Promise.resolve().then(() =>
    openDialog(`A target for ${action.name}`, (close) => [
      h("p", `${reason} Pick a target, and the roll is made.`),
      h(
        ".row.wrap",
        living(table)
          .filter((one) => purposeOf(action) !== "harm" || one.id !== user.id)
          .sort((a, b) => likely(b) - likely(a))
          .map((one, index) =>
            button([avatar(one), one.name], () => roll([one.id]).then(close), {
              key: one.id,
              class: { chip: true },
              autofocus: index === 0,
            }),
          ),
      ),
      h(
        ".dialog-actions",
        h(".grow"),
        button("Cancel", close),
        button("Roll without a target", () => roll([]).then(close)),
      ),
    ]),
  );
}
