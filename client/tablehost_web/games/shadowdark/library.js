/** Templates and parties, and pasting stat blocks. */
import { h } from "../../core/dom.js";
import { Refusal, toast } from "../../core/feedback.js";
import { download } from "../../core/files.js";
import { resource } from "../../core/resource.js";
import { say } from "../../core/words.js";
import { counted } from "../../core/words.js";
import { button, iconButton, loaded, menuButton } from "../../ui/controls.js";
import { confirmed, openDialog, openForm } from "../../ui/dialogs.js";
import { checkField, numberField, textField } from "../../ui/fields.js";
import { mindingNamesakes } from "../../ui/questions.js";
import { viewedScene } from "../../table/creatures/selection.js";
import { arrivalFields, spawn } from "../../table/creatures/spawning.js";
import { openImport } from "../../table/importer.js";
import { libraryBrowser, libraryChanged } from "../../table/library.js";
import { givingItems } from "../../campaign/party.js";
import { editRandomTable, openRandomTable, rollButtons } from "../../campaign/random-tables.js";
import { editTemplate } from "./editor.js";
import { askName } from "./encounters.js";
import { givingSpell, openEntry } from "./shop.js";
import { statBlock } from "./stat-block.js";

/** @param {Table} table @param {Entry} party */
export async function loadParty(table, { id, name }) {
  const { creatures, dead } = await table.send("party.load", { entry: id });
  if (creatures.length) toast(`${name}: ${counted(creatures.length, "PC")} arrived.`);
  else if (!dead.length) toast(`All of ${name} are here already.`);
  const text = `${dead.join(", ")} died at this table, and stayed out.`;
  if (dead.length && (await confirmed("Bring back the dead?", text, "Bring them back")))
    await table.send("party.load", { entry: id, revive: true });
}

/** @param {Table} table */
export function saveParty(table) {
  askName("Save the party", "", async (name) => {
    const saved = await mindingNamesakes((namesake) => table.send("party.save", { name, namesake }));
    if (!saved) throw new Refusal("namesake", "Nothing was saved yet.");
    libraryChanged();
    toast(`${saved.name} is in the library.`);
  });
}

/** @param {Table} table */
export function libraryPane(table) {
  return libraryBrowser({
    table,
    kinds: [
      ["monster", "Monsters and NPCs"],
      ["party", "Parties"],
      ["table", "Random tables"],
      ["item", "Gear"],
      ["spell", "Spells"],
      ["class,ancestry,background,deity", "For PCs"],
    ],
    open: (entry) =>
      (({ party: openParty, table: openRandomTable, monster: openTemplate })[entry.kind] ?? openEntry)(
        table,
        entry,
      ),
    actions(entry) {
      if (entry.kind === "table") return rollButtons(table, entry);
      if (entry.kind === "item")
        return menuButton(`Hand out ${entry.name}`, () => givingItems(table, entry), "bag");
      if (entry.kind === "spell")
        return menuButton(`Hand out ${entry.name}`, () => givingSpell(table, entry), "bag");
      const add = { party: loadParty, monster: spawn }[entry.kind];
      return add && iconButton("plus", `Add ${entry.name}`, () => add(table, entry));
    },
    tools: [
      button("Paste", () => openPaste(table), { icon: "copy" }),
      menuButton("More for the library", () => [
        { label: "New template", icon: "plus", run: () => editTemplate(table) },
        { label: "New random table", icon: "dice", run: () => editRandomTable(table) },
        { label: "Save the party", icon: "people", run: () => saveParty(table) },
        { label: "Import files", icon: "upload", run: () => openImport(table) },
      ]),
    ],
  });
}

/** @param {Table} table @param {Entry} entry @param {() => void} close @param {MenuItems} more */
function entryMenu(table, entry, close, more = []) {
  async function remove() {
    if (!(await confirmed(`Delete ${entry.name}?`, "Copies at the table stay.", "Delete"))) return;
    await table.send("library.delete", { entry: entry.id });
    libraryChanged();
    close();
  }
  return menuButton("More for this entry", () => [
    ...more,
    { label: "Save as a file", icon: "download", run: () => download(table, { entity: entry.id }) },
    entry.time > 0 && { label: "Delete", icon: "trash", danger: true, run: remove },
  ]);
}

/** @param {Table} table @param {Entry} entry */
function openParty(table, entry) {
  openForm(
    entry.name,
    "Load the party",
    () => h("p", entry.caption),
    () => loadParty(table, entry),
    { more: (close) => entryMenu(table, entry, close) },
  );
}

/** @param {Table} table @param {Entry} entry */
async function openTemplate(table, entry) {
  const one = await table.query("combatant.source", { entry: entry.id });
  const arrival = { count: 1, hidden: false };
  openForm(
    entry.name,
    "Add to the table",
    () => [statBlock(one), arrivalFields(arrival)],
    () => spawn(table, entry, arrival),
    {
      more: (close) =>
        entryMenu(table, entry, close, [
          { label: "Edit", icon: "edit", run: () => [close(), editTemplate(table, one, entry.id)] },
        ]),
    },
  );
}

/** @param {Table} table */
export function openPaste(table) {
  /** @type {{text: string, numbers: Record<string, Json>}} */
  const pasted = { text: "", numbers: {} };
  const arrival = { hidden: false };
  const preview = resource();
  /** @param {Json} one */
  function found(one) {
    /** @type {string[]} */
    const asks = one.asks;
    return h(
      ".box.stack",
      { key: one.name },
      h("h3", one.name),
      statBlock(one, asks.includes("hp") ? "?" : one.max_hp),
      one.unplaced.map((/** @type {Message} */ words) => h("p.notice", say(words))),
      asks.length > 0 &&
        h(
          ".form-grid",
          asks.map((key) =>
            numberField(key === "hp" ? "Hit points" : "Level", (pasted.numbers[one.name] ??= {}), key, {
              min: key === "hp" ? 1 : 0,
            }),
          ),
        ),
    );
  }
  openDialog(
    "Paste stat blocks",
    (close) => {
      const state = pasted.text.trim()
        ? preview(pasted.text, () => table.query("statblock.preview", { text: pasted.text }))
        : undefined;
      /** @param {boolean} spawning */
      const add = (spawning) => async () => {
        const args = { ...pasted, ...arrival, spawn: spawning, scene: viewedScene(table)?.id };
        if (!(await mindingNamesakes((namesake) => table.send("statblock.add", { ...args, namesake }))))
          return;
        libraryChanged();
        close();
      };
      const disabled = !state?.data || Boolean(state.error);
      return [
        textField("Stat blocks", pasted, "text", {
          rows: 6,
          autofocus: true,
          hint: "One or several, straight from a PDF or Markdown: a name, then the line from AC to LV, then traits.",
        }),
        state && loaded(state.error ? { error: state.error } : state, ({ monsters }) => monsters.map(found)),
        checkField("Hidden from the players", arrival, "hidden"),
        h(
          ".dialog-actions.paste-actions",
          button("Add to the library", add(false), { disabled }),
          button("Add to the table too", add(true), { primary: true, disabled }),
        ),
      ];
    },
    { wide: true },
  );
}
