/** Parts that every sheet and row of a creature has. */
import { h } from "../../core/dom.js";
import { Refusal } from "../../core/feedback.js";
import { humanize, plural, t } from "../../core/words.js";
import { avatar } from "../../ui/avatar.js";
import { chip, meter, toggled } from "../../ui/controls.js";
import { confirmed, openForm } from "../../ui/dialogs.js";
import { selectField } from "../../ui/fields.js";
import { seatedMembers } from "../members.js";
import { rehearsalItem } from "../rehearsal/dialog.js";
import { openConditions } from "./conditions.js";
import { fighterIds, highlights, openSheet, placedTurns, selectedIds, viewedScene } from "./selection.js";
import { openArt } from "./token-maker.js";

/** A rehearsal takes 60 creatures, the party among them. */
const MOST_AT_HAND = 40;

/** How full the bar is for those who are told only a word. */
const ROUGHLY = { healthy: 1, bloodied: 0.5, down: 0 };

/** @param {Creature} creature */
export const healthBar = ({ hp, max_hp, health }) =>
  hp === undefined ? meter(ROUGHLY[health], 1, health) : meter(hp, max_hp, health);

/** @param {Creature} creature */
export const healthText = ({ hp, max_hp, temp_hp, health }) =>
  hp === undefined ? t(humanize(health)) : `${hp}/${max_hp}${temp_hp ? ` +${temp_hp}` : ""}`;

/** Damage or healing by typing `-7` or `+3`. A bare number is damage. @param {Table} table @param {string[]} creatures @param {string} name */
export function adjustField(table, creatures, name) {
  /** @param {HTMLInputElement} input */
  async function adjust(input) {
    const [, sign, amount] = /^\s*([-−+]?)\s*(\d+)\s*$/.exec(input.value) ?? [];
    if (!amount) throw new Refusal("bad_request", t("Type damage such as -7, or healing such as +3."));
    await table.send("creature.adjust", { creatures, change: sign === "+" ? Number(amount) : -amount });
    input.value = "";
  }
  return h(
    "form.adjust",
    { onsubmit: (_, form) => adjust(form.elements[0]) },
    h("input", {
      placeholder: t("± HP"),
      "data-tip": t("Type 7 or -7 for damage, +3 for healing"),
      autocomplete: "off",
      enterkeyhint: "done",
      "aria-label": t("Damage or heal {name}", { name }),
    }),
  );
}

/** What can be done with one or more creatures. @param {Table} table @param {string[]} ids @returns {MenuItems} */
export function creatureMenu(table, ids) {
  const creatures = ids.flatMap((id) => table.view.creatures[id] ?? []);
  const one = creatures.length === 1 ? creatures[0] : undefined;
  /** @type {MenuItems} */
  const open = [one && { label: t("Open sheet"), icon: "person", run: () => openSheet(one.id) }];
  if (!creatures.every(({ owner }) => table.controls(owner))) return open;
  const gm = table.isGm;
  const hidden = creatures.every((creature) => creature.hidden);
  const fighting = ids.every((id) => fighterIds(table).includes(id));
  const turns = placedTurns(table);
  const place = turns.findIndex((turn) => ids.every((id) => turn.creatures.includes(id)));
  const scene = viewedScene(table);
  const unplaced = ids.filter((id) => !table.view.tokens[`${scene?.id}.${id}`]);
  async function remove() {
    const heroes = creatures.some(({ kind }) => kind === "hero");
    if (
      (!heroes && creatures.every(({ health }) => health === "down")) ||
      (await confirmed(
        t("Remove {name}?", {
          name: one?.name ?? plural("{count} creature", "{count} creatures", ids.length),
        }),
        heroes
          ? t("A hero's whole sheet goes too. A rewind brings it back.")
          : t("Only a rewind undoes this."),
        t("Remove"),
      ))
    )
      await table.send("creature.remove", { creatures: ids });
  }
  return [
    ...open,
    { label: t("Add a condition"), icon: "spark", run: () => openConditions(table, ids) },
    one && { label: t("Portrait and token"), icon: "image", run: () => openArt(table, one.id) },
    creatures.some(({ kind, health }) => kind !== "hero" && health !== "down") &&
      rehearsalItem(table, () => ({ creatures: ids.slice(0, MOST_AT_HAND) })),
    gm && {
      label: hidden ? t("Reveal to players") : t("Hide from players"),
      icon: hidden ? "eye" : "hidden",
      run: () =>
        Promise.all(
          ids.map((creature) => table.send("creature.edit", { creature, set: { hidden: !hidden } })),
        ),
    },
    gm &&
      table.view.table.combat.round > 0 && {
        label: fighting ? t("Take out of the fight") : t("Add to the fight"),
        icon: "sword",
        run: () => table.send(fighting ? "combat.remove" : "combat.add", { creatures: ids }),
      },
    gm &&
      fighting &&
      creatures.every(({ kind }) => kind === "minion" || kind === "npc") && {
        label: one ? t("Give its own turn") : t("Group into one turn"),
        icon: "people",
        run: () => table.send("combat.group", { creatures: ids }),
      },
    gm &&
      place > 0 && {
        label: t("Move its turn earlier"),
        icon: "up",
        run: () => table.send("combat.move", { creature: ids[0], to: place - 1 }),
      },
    gm &&
      place >= 0 &&
      place < turns.length - 1 && {
        label: t("Move its turn later"),
        icon: "down",
        run: () => table.send("combat.move", { creature: ids[0], to: place + 1 }),
      },
    scene &&
      unplaced.length > 0 && {
        label: t("Put on this map"),
        icon: "map",
        run: () => table.send("token.place", { creatures: unplaced, scene: scene.id }),
      },
    gm && one && { label: t("Who plays it"), icon: "people", run: () => openOwner(table, one) },
    !gm &&
      one?.kind === "hero" && {
        label: t("Stop playing this hero"),
        icon: "close",
        run: () => table.send("creature.edit", { creature: one.id, set: { owner: null } }),
      },
    (gm || creatures.every(({ kind }) => kind !== "hero")) && {
      label: t("Remove"),
      icon: "trash",
      danger: true,
      run: remove,
    },
  ];
}

/** @param {Table} table @param {Creature} creature */
function openOwner(table, creature) {
  const set = { owner: creature.owner };
  openForm(
    t("Who plays {name}?", { name: creature.name }),
    t("Save"),
    () => selectField(t("Played by"), set, "owner", [[null, t("Nobody yet")], ...seatedMembers(table)]),
    () => table.send("creature.edit", { creature: creature.id, set }),
  );
}

/** The creatures in play: the fighters, or those on the map, or all. @param {Table} table */
export function creaturesInPlay(table) {
  const [scene, fighters] = [viewedScene(table), fighterIds(table)];
  return table
    .all("creatures")
    .filter(
      ({ id, kind, scene: home }) => fighters.includes(id) || kind === "hero" || !home || home === scene?.id,
    );
}

/** The selected ones, or else those in the fight, in the players' sight or on the scene. @param {Table} table */
export function monstersAtHand(table) {
  const monsters = creaturesInPlay(table).filter(
    ({ kind, owner, health }) => kind !== "hero" && !owner && health !== "down",
  );
  const ids = monsters.map(({ id }) => id);
  const seen = monsters.filter(({ unseen }) => !unseen).map(({ id }) => id);
  const choices = [selectedIds(table), fighterIds(table), seen, ids].map((some) =>
    some.filter((id) => ids.includes(id)),
  );
  return { creatures: choices.find((some) => some.length)?.slice(0, MOST_AT_HAND) ?? [] };
}

/**
 * Chips to choose targets with, likely ones first. With `single`, a click replaces the choice unless Shift is down.
 * @param {Table} table @param {{targets: string[]}} model @param {(creature: Creature) => boolean} likely
 */
export function targetPicker(
  table,
  model,
  likely = ({ kind }) => kind !== "hero",
  { single = false, among = creaturesInPlay(table) } = {},
) {
  // One that is gone has no chip to unpick it with.
  const present = model.targets.filter((id) => table.view.creatures[id]);
  if (present.length < model.targets.length) model.targets = present;
  /** @param {string} id @returns {Props["onclick"]} */
  const pick = (id) => (event) =>
    (model.targets = toggled(model.targets, id).filter((other) => !single || event.shiftKey || other === id));
  const ranked = [...among].sort(
    (a, b) =>
      Number(likely(b)) - Number(likely(a)) || Number(a.health === "down") - Number(b.health === "down"),
  );
  return h(
    "fieldset.target-picker",
    h("legend", t("Targets")),
    h(
      ".row.wrap",
      ranked.map((creature) =>
        chip([avatar(creature), creature.name], model.targets.includes(creature.id), pick(creature.id), {
          key: creature.id,
          "data-health": creature.health,
          ...highlights(creature.id),
        }),
      ),
    ),
  );
}
