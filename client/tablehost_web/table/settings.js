/** The table's settings, drawn from the game's schema. Each change is saved at once. */
import { h } from "../core/dom.js";
import { humanize, t } from "../core/words.js";
import { openDialog } from "../ui/dialogs.js";
import { checkField, field, liveNumber, select } from "../ui/fields.js";

/** @param {Table} table */
export function openSettings(table) {
  openDialog(t("Settings"), () => [
    field(
      t("Table name"),
      h("input", {
        value: table.view.table.info.name,
        onchange: (_, input) => table.send("table.rename", { name: input.value }),
      }),
    ),
    Object.entries(table.game.settings).map(([name, schema]) => setting(table, name, schema)),
    h("p.muted", t("Changes apply at once, on every screen.")),
  ]);
}

/** @param {Table} table @param {string} name @param {Json} schema */
function setting(table, name, schema) {
  const [title, hint, value] = [
    t(schema.title ?? humanize(name)),
    t(schema.description ?? ""),
    table.settings[name],
  ];
  /** @param {unknown} chosen */
  const save = (chosen) => table.send("settings.change", { set: { [name]: chosen } });
  /** @type {string[] | undefined} */
  const choices = schema.enum;
  if (schema.type === "boolean")
    return checkField(title, table.settings, name, { hint, onchange: (_, box) => save(box.checked) });
  if (choices)
    return field(
      title,
      select(
        choices.map((choice) => [choice, t(choice === "gm" ? "GM" : humanize(choice))]),
        value,
        save,
        { "aria-label": title },
      ),
      hint,
    );
  if (schema.type === "string")
    return field(title, h("input", { value, onchange: (_, input) => save(input.value) }), hint);
  return field(title, liveNumber(title, value, save, { min: schema.minimum, max: schema.maximum }), hint);
}
