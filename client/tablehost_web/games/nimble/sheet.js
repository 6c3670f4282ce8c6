/** The sheet pane: the part that heroes and monsters share. */
import { h } from "../../core/dom.js";
import { humanize } from "../../core/words.js";
import { empty, iconButton, menuButton, meter, pips } from "../../ui/controls.js";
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
import { heroBody, heroMenu } from "./hero-sheet.js";
import { monsterBody, monsterMenu } from "./monster-sheet.js";
import { resources } from "./resources.js";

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
  return h(
    ".sheet.stack",
    {
      key: creature.id,
      "data-kind": creature.kind,
      ...(mine && takesEntries((entry) => addToSheet(table, creature, entry))),
    },
    sheetHeader(
      table,
      creature,
      mine &&
        sheet && [
          iconButton(
            sheet.locked ? "lock" : "unlock",
            sheet.locked ? "Locked: click to unlock" : "Lock the sheet",
            () => table.send("sheet.lock", { creature: creature.id, locked: !sheet.locked }),
            { "aria-pressed": sheet.locked },
          ),
          menuButton("Sheet menu", () => [
            ...(creature.kind === "hero" ? heroMenu : monsterMenu)(table, creature),
            ...creatureMenu(table, [creature.id]).slice(1),
          ]),
        ],
    ),
    vitals(table, creature, sheet),
    (mine || creature.badges.length > 0) && badges(table, creature, mine),
    resources(table, creature),
    sheet && (creature.kind === "hero" ? heroBody : monsterBody)(table, creature, sheet),
  );
}

/** @param {Table} table @param {Creature} creature @param {Json | undefined} sheet */
function vitals(table, creature, sheet) {
  const { pips: actions, hit_dice: hitDice, last_stand: lastStand } = creature;
  return [
    h(
      ".vitals",
      hitPoints(
        table,
        creature,
        (table.controls(creature.owner) || creature.temp_hp > 0) && [
          h("small", "Temp"),
          creatureNumber(table, creature, "temp_hp", "Temporary hit points"),
        ],
      ),
      creature.max_mana > 0 && [
        h(
          ".row",
          icon("spark"),
          creatureNumber(table, creature, "mana", "Mana"),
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
function wounds(table, { id, owner, wounds: taken, max_wounds }) {
  return h(
    ".row.wounds",
    { role: "group", "aria-label": "Wounds" },
    icon("skull"),
    h("span.grow.muted", `${taken} of ${max_wounds} Wounds`),
    Array.from({ length: Math.min(max_wounds, 12) }, (_, index) =>
      h("button", {
        "aria-label": `Wound ${index + 1}`,
        "aria-pressed": index < taken,
        disabled: !table.controls(owner),
        onclick: () =>
          table.send("creature.edit", {
            creature: id,
            set: { wounds: index + 1 === taken ? index : index + 1 },
          }),
      }),
    ),
  );
}
