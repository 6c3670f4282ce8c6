/** A GM's random tables: typing one in, and rolling on it. */
import { h } from "../core/dom.js";
import { t } from "../core/words.js";
import { button, iconButton, menuButton } from "../ui/controls.js";
import { confirmed, openDialog, openForm } from "../ui/dialogs.js";
import { textField } from "../ui/fields.js";
import { changesIn } from "../ui/questions.js";
import { showPane } from "../ui/workspace.js";
import { libraryChanged } from "../table/library.js";

/** @param {Table} table @param {Entry} entry @param {boolean} secret */
async function roll(table, entry, secret) {
  await table.send("table.roll", { entry: entry.id, secret });
  showPane("cards");
}

/** For a table's row in the library. @param {Table} table @param {Entry} entry */
export const rollButtons = (table, entry) => [
  iconButton("hidden", t("Roll on {name} in secret", { name: entry.name }), () => roll(table, entry, true)),
  iconButton("dice", t("Roll on {name}", { name: entry.name }), () => roll(table, entry, false)),
];

/** @param {Table} table @param {Entry} entry */
export async function openRandomTable(table, entry) {
  const source = await table.query("table.source", { entry: entry.id });
  /** @param {() => void} close */
  async function remove(close) {
    const title = t("Delete {name}?", { name: entry.name });
    if (!(await confirmed(title, t("A rewind does not bring it back."), t("Delete")))) return;
    await table.send("library.delete", { entry: entry.id });
    libraryChanged();
    close();
  }
  openDialog(entry.name, (close) => [
    h("p.muted", entry.caption),
    h("p.typed", source.text),
    h(
      ".dialog-actions",
      menuButton(t("More for this table"), () => [
        { label: t("Edit"), icon: "edit", run: () => [close(), editRandomTable(table, source, entry.id)] },
        { label: t("Delete"), icon: "trash", danger: true, run: () => remove(close) },
      ]),
      h(".grow"),
      button(t("Roll in secret"), () => roll(table, entry, true).then(close)),
      button(t("Roll"), () => roll(table, entry, false).then(close), { primary: true }),
    ),
  ]);
}

/** @param {Table} table @param {Json} [opened] @param {string} [entry] */
export function editRandomTable(table, opened = { name: "", formula: "", text: "" }, entry) {
  const form = { ...opened };
  const labels = { name: t("Name"), formula: t("Dice"), text: t("Results") };
  openForm(
    t("Random table"),
    t("Save"),
    () => [
      textField(labels.name, form, "name", { required: true, autofocus: !entry }),
      textField(labels.text, form, "text", {
        required: true,
        rows: 8,
        hint: t("One on each line. Lines may begin with their numbers, such as 1-2."),
      }),
      textField(labels.formula, form, "formula", { hint: t("Leave it empty for the dice that fit.") }),
    ],
    async () => {
      const now = entry ? await table.query("table.source", { entry }) : opened;
      await table.send("table.save", { ...now, ...(await changesIn(opened, form, now, labels)), entry });
      libraryChanged();
    },
  );
}
