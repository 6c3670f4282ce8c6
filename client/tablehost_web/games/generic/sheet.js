/** One creature: hit points, conditions, counters, roll buttons and notes. */
import { h } from "../../core/dom.js";
import { button, empty, iconButton, menuButton, meter, stepper } from "../../ui/controls.js";
import { amountField } from "../../ui/fields.js";
import { icon } from "../../ui/icons.js";
import { rollingOffer } from "../../table/cards.js";
import { badges } from "../../table/creatures/conditions.js";
import { creatureMenu, healthBar, healthText } from "../../table/creatures/creature-parts.js";
import { openedCreature } from "../../table/creatures/selection.js";
import { heroPicker, sheetHeader } from "../../table/creatures/sheet-parts.js";
import { bag } from "../../campaign/bag.js";
import { editCreature, newCreature } from "./editor.js";
import { saveToLibrary } from "./library.js";
import { rollButtons } from "./rolling.js";

/** @param {Table} table */
export function sheetPane(table) {
  const creature = openedCreature(table);
  if (creature) return sheet(table, creature);
  return table.plays && !table.isGm
    ? heroPicker(
        table,
        () => newCreature(table, "hero"),
        ({ max_hp }) => `${max_hp} hit points`,
      )
    : empty("person", "Pick a creature in the list or on the map to see its sheet.");
}

/** @param {Table} table @param {Creature} creature */
function sheet(table, creature) {
  const { id, name, actions, notes } = creature;
  const own = table.controls(creature.owner);
  const edit = () => editCreature(table, creature);
  const initiative = { label: "Roll initiative", name: "initiative.roll", args: { creature: id } };
  return h(
    ".sheet.stack",
    { key: id },
    sheetHeader(
      table,
      creature,
      own && [
        iconButton("edit", `Edit ${name}`, edit),
        menuButton(`More for ${name}`, () => [
          table.isGm && {
            label: "Save as a monster",
            icon: "book",
            run: () => saveToLibrary(table, creature),
          },
          !table.isGm && {
            label: "Create another hero",
            icon: "plus",
            run: () => newCreature(table, "hero"),
          },
          ...creatureMenu(table, [id]).slice(1),
        ]),
      ],
    ),
    h(
      ".vitals",
      hitPoints(table, creature),
      (own || creature.badges.length > 0) && badges(table, creature, own),
    ),
    counters(table, creature),
    rollButtons(table, creature),
    own &&
      h(
        ".row.wrap",
        rollingOffer(table, initiative, { icon: "bolt" }),
        creature.initiative !== undefined &&
          h("span.muted", { role: "status" }, `Initiative ${creature.initiative}`),
        !actions?.length && button("Add a roll button", edit, { icon: "plus" }),
      ),
    creature.kind === "hero" && creature.hp !== undefined && bag({ table, hero: creature }),
    notes && h("p.typed.muted", notes),
  );
}

/** A change leaves a card, so that it can be undone. @param {Table} table @param {Creature} creature */
function hitPoints(table, creature) {
  const { id, hp, max_hp } = creature;
  /** @param {number} to */
  const adjust = (to, change = to - hp) =>
    change && table.send("creature.adjust", { creatures: [id], change });
  return [
    h(
      ".row.hit-points",
      icon("heart"),
      table.controls(creature.owner)
        ? [
            amountField("Hit points", hp, adjust, { floor: true, max: max_hp }),
            h("span.grow.muted", `/ ${max_hp}`),
            h("small", "Type −3 or +10"),
          ]
        : h("b", healthText(creature)),
    ),
    healthBar(creature),
  ];
}

/** @param {Table} table @param {Creature} creature */
export function counters(table, creature) {
  /** @param {{name: string, value: number, max: number | null}} counter */
  function tile({ name, value, max }) {
    /** Sent as a difference, so that two people's taps both count. @param {number} change */
    const adjust = (change) => table.send("counter.adjust", { creature: creature.id, counter: name, change });
    const most = max ?? Infinity;
    return h(
      ".counter",
      { key: name },
      h(".row", h("small.grow", name), max !== null && h("small", `of ${max}`)),
      table.controls(creature.owner)
        ? stepper(name, value, (_, by) => adjust(by), {
            min: 0,
            max: most,
            text: amountField(name, value, (to) => adjust(to - value), { max: most }),
          })
        : h("b", value),
      max !== null && meter(value, max, "mana"),
    );
  }
  return creature.counters?.length > 0 && h(".counters", creature.counters.map(tile));
}
