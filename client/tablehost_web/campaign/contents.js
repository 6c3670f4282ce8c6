/** The notebook's folders and pages, and searching them. */
import { component, h, memo } from "../core/dom.js";
import { resource } from "../core/resource.js";
import { t } from "../core/words.js";
import { button, empty, loaded, menuButton, toggled } from "../ui/controls.js";
import { confirmed, openForm } from "../ui/dialogs.js";
import { textField } from "../ui/fields.js";
import { icon } from "../ui/icons.js";
import { openImport } from "../table/importer.js";
import { openAdventure, saveAdventure } from "./adventure-file.js";
import { newPage, turnTo } from "./open-page.js";

/** Up to this many pages, every folder starts open. */
const FEW = 40;
const natural = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" }).compare;
const search = { q: "" };
/** The folders that were clicked open or shut. @type {string[]} */
let flipped = [];

/** @param {Table} table @param {Json} note @param {string} [excerpt] */
function pageRow(table, note, excerpt) {
  const pin = table.view.pins?.[note.id];
  const titled = pin && parseInt(note.title) === pin.number;
  return h(
    "li",
    { key: note.id },
    h(
      "button.plain.page-row",
      { onclick: () => turnTo(table, note.id) },
      pin ? h("span.pin-number", pin.number) : icon(note.picture ? "image" : note.shown ? "chat" : "note"),
      h("span.grow", titled ? note.title.replace(/^\d+[.:)]?\s+/, "") : note.title, h("small", excerpt)),
      table.isGm && note.share !== "gm" && h("span.tag", note.share === "party" ? t("Party") : t("Handout")),
    ),
  );
}

/** @param {Table} table @param {string} folder @returns {MenuItems} */
function folderMenu(table, folder) {
  function rename() {
    const form = { to: folder };
    openForm(
      t("Rename or move the folder"),
      t("Save"),
      () =>
        textField(t("Folder"), form, "to", { autofocus: true, hint: t("A / puts one folder in another.") }),
      () => table.send("note.folder", { folder, ...form }),
    );
  }
  async function remove() {
    const text = t("All its pages go with it. A rewind does not bring them back.");
    if (await confirmed(t("Delete {name}?", { name: folder }), text, t("Delete")))
      await table.send("note.folder", { folder, to: null });
  }
  return [
    { label: t("New page"), icon: "plus", run: () => newPage(table, { title: t("Untitled"), folder }) },
    { label: t("Rename"), icon: "edit", run: rename },
    table.view.pins && {
      label: t("Save as an adventure"),
      icon: "download",
      run: () => saveAdventure(table, folder),
    },
    { label: t("Delete"), icon: "trash", danger: true, run: remove },
  ];
}

/** @param {Table} table @param {string} key @param {string} name @param {boolean} usuallyOpen @param {() => Child} inside @param {Child} [menu] */
function folderRow(table, key, name, usuallyOpen, inside, menu) {
  const open = usuallyOpen !== flipped.includes(key);
  return h(
    "li.folder",
    { key: `/${key}` },
    h(
      ".row",
      h(
        "button.plain.page-row.grow",
        { "aria-expanded": open, onclick: () => void (flipped = toggled(flipped, key)) },
        icon(open ? "down" : "forward"),
        h("strong.grow", name),
      ),
      table.isGm && menu,
    ),
    open && h("ul", inside()),
  );
}

/** @param {Table} table @param {Json[]} notes @param {number} depth @param {boolean} open @returns {Child} */
function branch(table, notes, depth, open) {
  /** @type {Map<string, Json[]>} */
  const folders = new Map();
  for (const note of notes) {
    const name = note.folder?.split("/")[depth] ?? "";
    if (!folders.get(name)?.push(note)) folders.set(name, [note]);
  }
  const loose = folders.get("") ?? [];
  return [
    [...folders.keys()]
      .filter(Boolean)
      .sort(natural)
      .map((name) => {
        const inside = folders.get(name) ?? [];
        const path = inside[0].folder.split("/", depth + 1).join("/");
        const menu = menuButton(t("More for {name}", { name }), () => folderMenu(table, path));
        return folderRow(table, path, name, open, () => branch(table, inside, depth + 1, open), menu);
      }),
    loose.sort((a, b) => natural(a.title, b.title)).map((note) => pageRow(table, note)),
  ];
}

/** @param {Table} table */
function tree(table) {
  const notes = Object.values(table.view.notes);
  if (!notes.length)
    return empty("note", t("Nothing here yet. Write down names, clues and loot, or add a picture."));
  const shown = notes.filter((note) => note.shown).sort((a, b) => b.seq - a.seq);
  const written = notes.filter((note) => !note.shown);
  return h(
    "ul.contents",
    branch(table, written, 0, written.length <= FEW),
    shown.length > 0 &&
      folderRow(table, "/", t("Read aloud"), !table.isGm, () => shown.map((note) => pageRow(table, note))),
  );
}

export const contents = component((/** @type {{table: Table}} */ _) => {
  const [found, waiting] = [resource(), resource()];
  /** Those that came inside a pack. @param {Table} table @returns {Entry[]} */
  const adventures = (table) =>
    (table.isGm &&
      table.view.pins &&
      waiting(table.view.table.library, () => table.get("library", { kind: "adventure" })).data?.entries) ||
    [];
  /** @param {Table} table @param {string} q */
  const results = (table, q) =>
    loaded(
      found(q, () => table.query("note.search", { q })),
      ({ found: pages, total }) => [
        !total && empty("search", t("No page has all of these words.")),
        h(
          "ul.contents",
          pages.map(
            (/** @type {Json} */ { note, excerpt }) =>
              table.view.notes[note] && pageRow(table, table.view.notes[note], excerpt),
          ),
        ),
        total > pages.length && h("small.padded", t("and {count} more", { count: total - pages.length })),
      ],
    );
  return ({ table }) =>
    h(
      ".notebook",
      h(
        ".row.notebook-bar",
        h(
          "label.search.grow",
          icon("search"),
          h("input", {
            type: "search",
            maxlength: 100,
            "aria-label": t("Search the notebook"),
            placeholder: t("Search"),
            value: search.q,
            oninput: (_, input) => void (search.q = input.value),
          }),
        ),
        table.plays &&
          button(t("New page"), () => newPage(table, { title: t("Untitled") }), { icon: "plus" }),
        table.isGm &&
          menuButton(t("More for the notebook"), () => [
            { label: t("Import files"), icon: "upload", run: () => openImport(table) },
            table.view.pins && {
              label: t("Save as an adventure"),
              icon: "download",
              run: () => saveAdventure(table),
            },
          ]),
      ),
      h(
        ".notebook-scroll",
        adventures(table)
          .filter(({ name }) => !Object.values(table.view.notes).some(({ folder }) => folder === name))
          .map((entry) =>
            h(
              ".row.padded",
              { key: entry.id },
              icon("book"),
              h("strong.grow", entry.name),
              button(t("Open"), () => openAdventure(table, entry), { primary: true }),
            ),
          ),
        search.q.trim()
          ? results(table, search.q.trim())
          : memo("tree", [table.view.notes, table.view.pins, flipped, table.isGm], () =>
              h("div", tree(table)),
            ),
      ),
    );
});
