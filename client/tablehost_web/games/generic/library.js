/** The GM's saved monsters and random tables. */
import { h } from "../../core/dom.js";
import { toast } from "../../core/feedback.js";
import { button, iconButton, menuButton } from "../../ui/controls.js";
import { confirmed, openForm } from "../../ui/dialogs.js";
import { mindingNamesakes } from "../../ui/questions.js";
import { arrivalFields, spawn } from "../../table/creatures/spawning.js";
import { openImport } from "../../table/importer.js";
import { libraryBrowser, libraryChanged } from "../../table/library.js";
import { editRandomTable, openRandomTable, rollButtons } from "../../campaign/random-tables.js";
import { editMonster, newMonster } from "./editor.js";

/** @param {Table} table */
export function libraryPane(table) {
  return libraryBrowser({
    table,
    kinds: [
      ["monster", "Monsters"],
      ["table", "Random tables"],
    ],
    open: (entry) => (entry.kind === "table" ? openRandomTable : openArrival)(table, entry),
    tools: [
      button("New", () => newMonster(table), { icon: "plus" }),
      menuButton("More for the library", () => [
        { label: "New random table", icon: "dice", run: () => editRandomTable(table) },
        { label: "Import pictures", icon: "upload", run: () => openImport(table) },
      ]),
    ],
    actions: (entry) =>
      entry.kind === "table"
        ? rollButtons(table, entry)
        : [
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
