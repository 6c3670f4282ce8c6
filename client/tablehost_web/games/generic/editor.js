/** The form for a hero, a monster at the table, and a saved monster. */
import { h } from "../../core/dom.js";
import { button, iconButton } from "../../ui/controls.js";
import { openForm } from "../../ui/dialogs.js";
import { checkField, numberField, selectField, textField } from "../../ui/fields.js";
import { changesIn } from "../../ui/questions.js";
import { openSheet, stillPlayed, viewedScene } from "../../table/creatures/selection.js";
import { libraryChanged } from "../../table/library.js";
import { diceOf } from "./rolling.js";

const LABELS = { max_hp: "Hit points", actions: "Roll buttons", initiative_formula: "Initiative" };
/** @type {[string, string][]} */
const EFFECTS = [
  ["damage", "Damage"],
  ["healing", "Healing"],
  ["none", "Just a roll"],
];

/** A copy of what the form edits. @param {Json} source @returns {Json} */
function formOf({
  name = "",
  max_hp = 10,
  initiative_formula = "1d20",
  notes = "",
  actions = [],
  counters = [],
}) {
  return {
    ...{ name, max_hp, initiative_formula, notes },
    actions: actions.map((/** @type {Json} */ action) => ({
      name: action.name,
      formula: diceOf(action),
      effect: action.effect,
    })),
    counters: counters.map((/** @type {Json} */ { name, value, max }) => ({
      name,
      value,
      max: max ?? undefined,
    })),
  };
}

/** @type {WeakMap<Json, number>} */
const rowKeys = new WeakMap();
let rowsMade = 0;

/** @param {string} title @param {string} noun @param {Json[]} rows @param {Json} blank @param {(row: Json) => Child} draw */
function rowList(title, noun, rows, blank, draw) {
  return h(
    "fieldset.rows",
    h("legend", title),
    rows.map((row, index) => {
      if (!rowKeys.has(row)) rowKeys.set(row, ++rowsMade);
      return h(
        ".form-row",
        { key: rowKeys.get(row), role: "group", "aria-label": `${title} ${index + 1}` },
        draw(row),
        iconButton("trash", `Remove ${row.name || `this ${noun}`}`, () => void rows.splice(index, 1)),
      );
    }),
    h(
      ".row",
      { key: "add" },
      button(`Add a ${noun}`, () => void rows.push({ ...blank }), { icon: "plus", small: true }),
    ),
  );
}

/** @param {Json} form */
function fields(form) {
  const required = true;
  return [
    h(
      ".form-row.basics",
      textField("Name", form, "name", { required, autofocus: true }),
      numberField("Hit points", form, "max_hp", { required, min: 1 }),
      textField("Initiative", form, "initiative_formula", { required }),
    ),
    rowList(
      "Roll buttons",
      "roll button",
      form.actions,
      { name: "", formula: "", effect: "damage" },
      (action) => [
        textField("Button", action, "name", { required, placeholder: "Sword" }),
        textField("Dice", action, "formula", { required, placeholder: "1d8+2" }),
        selectField("Counts as", action, "effect", EFFECTS),
      ],
    ),
    rowList("Counters", "counter", form.counters, { name: "" }, (counter) => [
      textField("Counter", counter, "name", { required, placeholder: "Ammo, luck, gold" }),
      numberField("Now", counter, "value", { min: 0, placeholder: String(counter.max ?? 0) }),
      numberField("At most", counter, "max", { min: 1, placeholder: "No limit" }),
    ]),
    textField("Notes", form, "notes", { rows: 3, hint: "Only the GM and whoever plays it can read them." }),
  ];
}

/**
 * Sends only what was changed, so that what happened at the table meanwhile stays.
 * @param {Json} source @param {() => Promise<Json> | Json} current @param {(set: Json) => unknown} save
 */
function openEditor(source, current, save) {
  const [opened, form] = [formOf(source), formOf(source)];
  /** Each row as it was opened, whatever it is called by now. */
  const origins = new Map(
    form.counters.map((/** @type {Json} */ row, /** @type {number} */ at) => [row, opened.counters[at]]),
  );
  async function submit() {
    const now = formOf(await current());
    /** @param {Json[]} counters @param {Json} counter */
    const namesake = (counters, counter) => counters.find(({ name }) => name === counter.name);
    for (const [row, was] of origins)
      if (row.name !== was.name && row.value === was.value)
        row.value = (namesake(now.counters, was) ?? row).value;
    // A count that moved in play is no clash: one that was not typed over is left to the server.
    for (const counter of now.counters) counter.value = namesake(opened.counters, counter)?.value;
    const set = await changesIn(opened, form, now, LABELS);
    set.counters &&= set.counters.map((/** @type {Json} */ counter) =>
      namesake(opened.counters, counter)?.value === counter.value
        ? { ...counter, value: undefined }
        : counter,
    );
    if (Object.keys(set).length) await save(set);
  }
  openForm(`Edit ${source.name}`, "Save", () => fields(form), submit, { wide: true });
}

/** @param {Table} table @param {Creature} creature */
export function editCreature(table, creature) {
  openEditor(
    creature,
    () => stillPlayed(table, creature),
    (set) => table.send("creature.edit", { creature: creature.id, set }),
  );
}

/** @param {Table} table @param {string} entry */
export async function editMonster(table, entry) {
  const read = () => table.query("monster.read", { entry });
  openEditor(await read(), read, (set) => table.send("monster.save", { entry, set }).then(libraryChanged));
}

/** @param {Table} table */
export function newMonster(table) {
  const set = formOf({});
  openForm(
    "New monster",
    "Save",
    () => fields(set),
    () => table.send("monster.save", { set }).then(libraryChanged),
    { wide: true },
  );
}

/** @param {Table} table @param {"hero" | "npc"} kind */
export function newCreature(table, kind) {
  const form = formOf({});
  const monster = { hidden: false, saved: true };
  async function create() {
    const place = kind === "npc" && { hidden: monster.hidden, scene: viewedScene(table)?.id };
    const { creature } = await table.send("creature.create", { ...form, kind, ...place });
    if (!place) openSheet(creature);
    else if (monster.saved) await table.send("monster.save", { creature }).then(libraryChanged);
  }
  openForm(
    kind === "hero" ? "New hero" : "New monster",
    "Create",
    () => [
      fields(form),
      kind === "npc" &&
        h(
          ".row.wrap",
          checkField("Hidden from the players", monster, "hidden"),
          checkField("Save it to use again", monster, "saved"),
        ),
    ],
    create,
    { wide: true },
  );
}
