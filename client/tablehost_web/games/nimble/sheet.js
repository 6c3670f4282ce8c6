/** The sheet pane: the part that heroes and monsters share. */
import { h } from "../../core/dom.js";
import { toast } from "../../core/feedback.js";
import { humanize } from "../../core/words.js";
import { button, empty, iconButton, menuButton, meter, pips } from "../../ui/controls.js";
import { icon } from "../../ui/icons.js";
import { badges } from "../../table/creatures/conditions.js";
import { creatureMenu } from "../../table/creatures/creature-parts.js";
import { openedCreature } from "../../table/creatures/selection.js";
import {
  creatureNumber,
  heroPicker,
  hitPoints,
  sheetHeader,
  tile,
} from "../../table/creatures/sheet-parts.js";
import { takesEntries } from "../../table/library.js";
import { addToSheet } from "./compendium-picker.js";
import { openCreation } from "./creation.js";
import { mayEdit } from "./features.js";
import { heroBody, heroMenu } from "./hero-sheet.js";
import { monsterBody, monsterMenu } from "./monster-sheet.js";
import { resources } from "./resources.js";

const LOCKED = "This sheet is locked. Unlock it to change that.";

/** @param {Table} table */
export function sheetPane(table) {
  const creature = openedCreature(table);
  if (!creature && table.plays && !table.isGm)
    return heroPicker(
      table,
      () => openCreation(table),
      (hero) => `${hero.max_hp} HP · Armor ${hero.armor}${hero.max_mana ? ` · ${hero.max_mana} mana` : ""}`,
    );
  if (!creature) return empty("person", "Pick a creature from the list or the map to see its sheet.");
  const sheet = table.view.sheets[creature.id];
  const mine = table.controls(creature.owner);
  const locked = mine && Boolean(sheet?.locked);
  const turnKey = () => table.send("sheet.lock", { creature: creature.id, locked: !locked });
  return h(
    ".sheet.stack",
    {
      key: creature.id,
      "data-kind": creature.kind,
      class: { locked },
      onclick: locked ? explainLock : undefined,
      ...(mine && takesEntries((entry) => (locked ? toast(LOCKED) : addToSheet(table, creature, entry)))),
    },
    sheetHeader(
      table,
      creature,
      mine &&
        sheet && [
          iconButton(
            sheet.locked ? "lock" : "unlock",
            sheet.locked ? "Locked: click to unlock" : "Lock the sheet",
            turnKey,
            { "aria-pressed": sheet.locked },
          ),
          menuButton("Sheet menu", () => [
            ...(creature.kind === "hero" ? heroMenu : monsterMenu)(table, creature),
            ...creatureMenu(table, [creature.id]).slice(1),
          ]),
        ],
    ),
    locked &&
      h(
        ".notice.row",
        icon("lock"),
        h("span.grow", "Locked. Rolls, cards and rests still count."),
        button("Unlock", turnKey, { small: true }),
      ),
    vitals(table, creature, sheet, locked),
    (mayEdit(table, creature) || creature.badges.length > 0) && badges(table, creature, mine && !locked),
    resources(table, creature),
    sheet && (creature.kind === "hero" ? heroBody : monsterBody)(table, creature, sheet),
  );
}

/** @param {Event} event */
function explainLock({ target }) {
  if (target instanceof Element && target.matches("[readonly]")) toast(LOCKED);
}

/** @param {Table} table @param {Creature} creature @param {Json | undefined} sheet @param {boolean} locked */
function vitals(table, creature, sheet, locked) {
  const { pips: actions, hit_dice: hitDice, last_stand: lastStand } = creature;
  return [
    h(
      ".vitals",
      hitPoints(
        table,
        creature,
        (table.controls(creature.owner) || creature.temp_hp > 0) && [
          h("small", "Temp"),
          creatureNumber(table, creature, "temp_hp", "Temporary hit points", locked),
        ],
        locked,
      ),
      creature.max_mana > 0 && [
        h(
          ".row",
          icon("spark"),
          creatureNumber(table, creature, "mana", "Mana", locked),
          h("span.muted", `/ ${creature.max_mana} mana`),
        ),
        meter(creature.mana, creature.max_mana, "mana"),
      ],
      creature.max_wounds > 0 && wounds(table, creature),
    ),
    creature.hp !== undefined &&
      h(
        ".tiles",
        tile(
          "Armor",
          typeof creature.armor === "string" ? humanize(creature.armor) : creature.armor,
          sheet?.armor_text,
        ),
        tile("Speed", creature.speed, sheet?.movement_text),
        hitDice &&
          tile("Hit dice", `${hitDice.left}d${hitDice.sides}`, `${hitDice.left} of ${hitDice.max} left`),
        lastStand && tile("Last Stand", `${lastStand.left}/${lastStand.max}`),
        actions && tile("Actions", pips("Actions", actions.left, actions.max)),
      ),
  ];
}

/** A click on the last filled box empties it. @param {Table} table @param {Creature} creature */
function wounds(table, creature) {
  const { id, wounds: taken, max_wounds } = creature;
  return h(
    ".row.wounds",
    { role: "group", "aria-label": "Wounds" },
    icon("skull"),
    h("span.grow.muted", `${taken} of ${max_wounds} Wounds`),
    Array.from({ length: Math.min(max_wounds, 12) }, (_, index) =>
      h("button", {
        "aria-label": `Wound ${index + 1}`,
        "aria-pressed": index < taken,
        disabled: !mayEdit(table, creature),
        onclick: () =>
          table.send("creature.edit", {
            creature: id,
            set: { wounds: index + 1 === taken ? index : index + 1 },
          }),
      }),
    ),
  );
}
