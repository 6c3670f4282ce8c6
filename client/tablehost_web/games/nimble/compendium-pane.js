/** The compendium's pane: finding entries, importing packs, and starting homebrew. */
import { download } from "../../core/files.js";
import { iconButton, menuButton } from "../../ui/controls.js";
import { spawn } from "../../table/creatures/spawning.js";
import { openImport } from "../../table/importer.js";
import { libraryBrowser } from "../../table/library.js";
import { givingItems } from "../../campaign/party.js";
import { editRandomTable } from "../../campaign/random-tables.js";
import { editEntry, openEntry, rollTable, takerOf } from "./compendium-entry.js";
import { addToSheet, buyButton } from "./compendium-picker.js";

/** @type {[string, string][]} */
const FILTERS = [
  ["item", "Items"],
  ["spell", "Spells"],
  ["feature,boon", "Features"],
  ["class,subclass,ancestry,background", "Heroes"],
  ["table", "Tables"],
  ["", "All"],
];

/** @param {Table} table */
export function compendium(table) {
  return libraryBrowser({
    table,
    kinds: table.you.role === "gm" ? [["monster", "Monsters"], ...FILTERS] : FILTERS,
    open: ({ id }) => openEntry(table, id),
    actions(entry) {
      const taker = takerOf(table, entry);
      if (entry.kind === "monster") return iconButton("plus", `Add ${entry.name}`, () => spawn(table, entry));
      if (entry.kind === "table")
        return [
          table.isGm &&
            iconButton("hidden", `Roll in secret on ${entry.name}`, () => rollTable(table, entry, true)),
          iconButton("dice", `Roll on ${entry.name}`, () => rollTable(table, entry)),
        ];
      return [
        buyButton(table, taker, entry),
        table.isGm &&
          entry.kind === "item" &&
          menuButton(`Hand out ${entry.name}`, () => givingItems(table, entry), "bag"),
        taker &&
          iconButton("plus", `Give ${entry.name} to ${taker.name}`, () => addToSheet(table, taker, entry)),
      ];
    },
    tools:
      table.isGm &&
      menuButton("Import and homebrew", () => [
        { label: "Import packs", icon: "upload", run: () => openImport(table) },
        ...["monster", "item", "spell", "feature"].map((kind) => ({
          label: `New ${kind}`,
          icon: "plus",
          run: () => editEntry(table, kind),
        })),
        { label: "New random table", icon: "dice", run: () => editRandomTable(table) },
        {
          label: "Export all homebrew",
          icon: "download",
          run: () => download(table, { entity: "homebrew" }),
        },
      ]),
  });
}
