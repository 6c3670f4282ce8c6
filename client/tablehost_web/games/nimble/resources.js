/** Dice pools, counters and toggles on a sheet. */
import { h } from "../../core/dom.js";
import { iconButton, pips, stepper } from "../../ui/controls.js";
import { openMenu } from "../../ui/dialogs.js";
import { dieView } from "../../ui/dice.js";
import { checkField } from "../../ui/fields.js";
import { mayEdit } from "./features.js";

/** The size of a counter that the rules give none. */
const UNCAPPED = 99;

/** @param {Table} table @param {Creature} creature */
export function resources(table, creature) {
  /** @type {{pools?: Json[], counters?: Json[], toggles?: Json[], [more: string]: any}} */
  const { pools = [], counters = [], toggles: all = [] } = creature;
  // What an action starts, and pays for, needs a switch only to end it.
  const toggles = all.filter(({ on, feature }) => on || !table.view.features[feature]?.usable);
  const mine = mayEdit(table, creature);
  /** @param {string} command @param {Json} args */
  const send = (command, args) => table.send(command, { creature: creature.id, ...args });
  return (
    pools.length + counters.length + toggles.length > 0 &&
    h(
      ".resources",
      toggles.map(({ id, name, on }) =>
        checkField(name, { on }, "on", {
          role: "switch",
          disabled: !mine,
          onchange: () => send("toggle.set", { toggle: id, on: !on }),
        }),
      ),
      pools.map((pool) => poolRow(pool, mine && ((args) => send("pool.edit", { pool: pool.id, ...args })))),
      counters.map(({ id, name, left, max, sides }) =>
        h(
          ".row",
          h("span.grow", name, sides > 0 && ` (d${sides})`),
          mine
            ? stepper(name, left, (value) => send("counter.set", { counter: id, value }), {
                min: 0,
                max,
                text: max === UNCAPPED ? `${left}` : `${left}/${max}`,
              })
            : max > 12
              ? h("span", `${left}`)
              : pips(name, left, max),
        ),
      ),
    )
  );
}

/** @param {Json} pool @param {false | ((args: Json) => unknown)} edit */
function poolRow({ name, sides, max, faces }, edit) {
  /** @param {number} die @param {(args: Json) => unknown} send @returns {MenuItems} */
  const menu = (die, send) => [
    { label: "Reroll", run: () => send({ op: "reroll", die }) },
    { label: "Maximize", run: () => send({ op: "maximize", die }) },
    {
      label: "Replace…",
      run: (anchor) =>
        openMenu(
          anchor,
          Array.from({ length: Math.min(sides, 20) }, (_, index) => ({
            label: `${index + 1}`,
            run: () => send({ op: "set", die, face: index + 1 }),
          })),
        ),
    },
    { label: "Remove", danger: true, run: () => send({ op: "remove", die }) },
  ];
  return h(
    ".row.pool",
    { role: "group", "aria-label": name },
    h(".grow", name, h("small", `${faces.length} of ${max}, d${sides}`)),
    h(
      ".dice",
      faces.map((/** @type {number} */ face, /** @type {number} */ die) =>
        dieView({ sides, face }, edit ? { onclick: (_, anchor) => openMenu(anchor, menu(die, edit)) } : {}),
      ),
    ),
    edit &&
      iconButton("plus", `Add a die to ${name}`, () => edit({ op: "add" }), {
        disabled: faces.length >= max,
        "data-counter": true,
      }),
  );
}
