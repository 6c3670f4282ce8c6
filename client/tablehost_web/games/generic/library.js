/** The GM's saved monsters. */
import { h } from "../../core/dom.js";
import { toast } from "../../core/feedback.js";
import { button, iconButton, menuButton } from "../../ui/controls.js";
import { confirmed, openForm } from "../../ui/dialogs.js";
import { mindingNamesakes } from "../../ui/questions.js";
import { arrivalFields, spawn } from "../../table/creatures/spawning.js";
import { libraryBrowser, libraryChanged } from "../../table/library.js";
import { editMonster, newMonster } from "./editor.js";

/** @param {Table} table */
export function libraryPane(table) {
  return libraryBrowser({
    table,
    kinds: [["monster", "Monsters"]],
    open: (entry) => openArrival(table, entry),
    tools: button("New", () => newMonster(table), { icon: "plus" }),
    actions: (entry) => [
      iconButton("plus", `Add ${entry.name}`, () => spawn(table, entry)),
      menuButton(`More for ${entry.name}`, () => [
        { label: "Edit", icon: "edit", run: () => editMonster(table, entry.id) },
        { label: "Delete", icon: "trash", danger: true, run: () => remove(table, entry) },
      ]),
    ],
  });
}

/** @param {Table} table @param {Creature} creature */
export async function saveToLibrary(table, { id, name }) {
  if (!(await mindingNamesakes((namesake) => table.send("monster.save", { creature: id, namesake })))) return;
  libraryChanged();
  toast(`${name} is among the saved monsters.`);
}

/** @param {Table} table @param {Entry} entry */
function openArrival(table, entry) {
  const arrival = { count: 1, hidden: false };
  openForm(
    entry.name,
    "Add to the table",
    () => [h("p.muted", entry.caption), arrivalFields(arrival)],
    () => spawn(table, entry, arrival),
  );
}

/** @param {Table} table @param {Entry} entry */
async function remove(table, entry) {
  if (await confirmed(`Delete ${entry.name}?`, "Copies at the table stay.", "Delete"))
    await table.send("library.delete", { entry: entry.id }).then(libraryChanged);
}
