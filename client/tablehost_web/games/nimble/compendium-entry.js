/** One compendium entry: reading it, bringing it to the table, and editing it. */
import { h } from "../../core/dom.js";
import { Refusal, toast } from "../../core/feedback.js";
import { download } from "../../core/files.js";
import { signed } from "../../core/words.js";
import { button, menuButton } from "../../ui/controls.js";
import { confirmed, openDialog } from "../../ui/dialogs.js";
import { mindingNamesakes } from "../../ui/questions.js";
import { showPane } from "../../ui/workspace.js";
import { openedCreature } from "../../table/creatures/selection.js";
import { arrivalFields, spawn } from "../../table/creatures/spawning.js";
import { libraryChanged } from "../../table/library.js";
import { richText } from "../../table/rich-text.js";
import { editRandomTable } from "../../campaign/random-tables.js";
import { addToSheet, buyButton } from "./compendium-picker.js";
import { openFeatureForm } from "./feature-form.js";
import { featureText } from "./features.js";
import { withChanges } from "./form-parts.js";
import { openMonsterForm } from "./monster-form.js";
import { defenses } from "./monster-sheet.js";

const FOR_SHEETS = ["item", "spell", "feature", "boon", "background"];

/** @param {Table} table @param {Entry} entry */
export const rollTable = (table, entry, secret = false) =>
  table.send("table.roll", { entry: entry.id, secret }).then(() => showPane("cards"));

/** The sheet that an entry would go to. @param {Table} table @param {Entry} entry */
export function takerOf(table, entry) {
  const creature = openedCreature(table);
  return creature && table.controls(creature.owner) && FOR_SHEETS.includes(entry.kind) ? creature : undefined;
}

/** @param {Table} table @param {string} kind @param {Json} [entry] */
export function editEntry(table, kind, entry) {
  /** @param {Json} form */
  async function save(form) {
    const now = entry && (await table.query("library.entry", { entry: entry.id }));
    const content = entry ? await withChanges(entry.content, form, now.content) : form;
    const saved = await mindingNamesakes((namesake) =>
      table.send("library.save", { kind, content, entry: entry?.id, namesake }),
    );
    if (!saved) throw new Refusal("namesake", "Nothing was saved yet.");
    libraryChanged();
    toast(`${content.name} is in the compendium.`);
  }
  const title = entry ? `Edit ${entry.name}` : `New ${kind}`;
  if (kind === "monster") openMonsterForm(table, title, entry?.content ?? { hp: 10 }, save);
  else openFeatureForm(table, title, entry?.content ?? { kind }, save);
}

/** @param {Table} table @param {string} id */
export async function openEntry(table, id) {
  const entry = await table.query("library.entry", { entry: id });
  const arrival = { count: 1, hidden: false };
  openDialog(entry.name, (close) => {
    const taker = takerOf(table, entry);
    async function remove() {
      if (!(await confirmed(`Delete ${entry.name}?`, "Copies on sheets and at the table stay.", "Delete")))
        return;
      await table.send("library.delete", { entry: id });
      libraryChanged();
      close();
    }
    return [
      entry.kind === "monster"
        ? statBlock(table, entry)
        : entry.kind === "table"
          ? rows(table, entry)
          : featureText(table, entry),
      entry.kind === "monster" && arrivalFields(arrival),
      table.plays &&
        h(
          ".dialog-actions",
          table.isGm &&
            menuButton("More for this entry", () => [
              entry.kind !== "table" && {
                label: "Edit",
                icon: "edit",
                run: () => [close(), editEntry(table, entry.kind, entry)],
              },
              entry.kind === "table" &&
                entry.edited && {
                  label: "Edit",
                  icon: "edit",
                  run: async () => [
                    close(),
                    editRandomTable(table, await table.query("table.source", { entry: id }), id),
                  ],
                },
              { label: "Export", icon: "download", run: () => download(table, { entity: id }) },
              entry.time > 0 && { label: "Delete", icon: "trash", danger: true, run: remove },
            ]),
          h(".grow"),
          entry.kind === "monster" &&
            button("Add to the table", () => spawn(table, entry, arrival).then(close), { primary: true }),
          entry.kind === "table" &&
            button("Roll in secret", () => rollTable(table, entry, true).then(close), { icon: "hidden" }),
          entry.kind === "table" &&
            button(`Roll ${entry.formula}`, () => rollTable(table, entry).then(close), {
              primary: true,
              icon: "dice",
            }),
          buyButton(table, taker, entry, close),
          taker
            ? button(`Give to ${taker.name}`, () => addToSheet(table, taker, entry).then(close), {
                primary: true,
              })
            : FOR_SHEETS.includes(entry.kind) && h("small", "Open a sheet to give it to someone."),
        ),
    ];
  });
}

/** @param {Table} table @param {Json} entry */
function statBlock(table, entry) {
  /** @type {Record<string, Json[]>} */
  const { saves, features } = entry;
  return [
    h("p.muted", entry.caption),
    h(
      "dl.pairs",
      h("dt", "Hit points"),
      h("dd", entry.max_hp),
      h("dt", "Armor"),
      h("dd", entry.armor_text),
      h("dt", "Speed"),
      h("dd", entry.movement_text),
      h("dt", "Saves"),
      h("dd", saves.map(({ name, bonus }) => `${name} ${signed(bonus)}`).join(", ")),
    ),
    h(
      "div",
      entry.traits.map((/** @type {string} */ trait) => h("small", trait)),
      defenses(entry),
    ),
    features.map(({ name, summary, reach, description }) =>
      h(
        "div",
        h("strong", name),
        h("span.muted", " ", [summary, reach].filter(Boolean).join(" · ")),
        richText(table, description),
      ),
    ),
    richText(table, entry.description),
  ];
}

/** @param {Table} table @param {Json} entry */
function rows(table, entry) {
  return [
    richText(table, entry.description),
    h(
      "dl.pairs",
      entry.rows.map((/** @type {Json} */ { range, name, description }) => [
        h("dt", range),
        h("dd", h("strong", name), richText(table, description)),
      ]),
    ),
  ];
}
