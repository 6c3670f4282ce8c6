/** Condition badges, and giving conditions. */
import { h } from "../../core/dom.js";
import { resource } from "../../core/resource.js";
import { plural, t } from "../../core/words.js";
import { chip, iconButton, loaded } from "../../ui/controls.js";
import { openForm } from "../../ui/dialogs.js";
import { numberField, textField } from "../../ui/fields.js";
import { icon } from "../../ui/icons.js";

/** @param {Badge} badge */
export const explainBadge = ({ name, text, rounds }) =>
  [`${name}.`, text, rounds && plural("{count} round left.", "{count} rounds left.", rounds)]
    .filter(Boolean)
    .join(" ");

/** @param {Table} table @param {Creature} creature @param {boolean} editable */
export function badges(table, creature, editable = false) {
  return h(
    "span.badges",
    creature.badges.map((badge) =>
      h(
        "span.badge",
        {
          key: badge.id,
          class: { good: badge.good },
          "data-tip": explainBadge(badge),
          tabindex: editable ? 0 : null,
        },
        badge.good && icon("spark"),
        badge.name,
        badge.rounds && h("b", badge.rounds),
        editable &&
          !badge.implied &&
          iconButton("close", t("Remove {name}", { name: badge.name }), () =>
            table.send("condition.remove", { creatures: [creature.id], condition: badge.id }),
          ),
      ),
    ),
    editable &&
      h(
        "button.badge.add",
        { type: "button", onclick: () => openConditions(table, [creature.id]) },
        icon("plus"),
        t("Condition"),
      ),
  );
}

/** @param {Table} table @param {string[]} creatures */
export function openConditions(table, creatures) {
  const form = { condition: "", rounds: undefined };
  /** @type {ReturnType<typeof resource<{conditions: Badge[]}>>} */
  const catalog = resource();
  openForm(
    t("Add a condition"),
    t("Add"),
    () => [
      loaded(
        catalog("", () => table.query("conditions")),
        ({ conditions }) =>
          h(
            ".row.wrap",
            conditions.map((one) =>
              chip(one.name, form.condition === one.name, () => (form.condition = one.name), {
                "data-tip": one.text,
              }),
            ),
          ),
      ),
      h(
        ".form-grid",
        textField(t("Condition"), form, "condition", { required: true, placeholder: t("Or make one up") }),
        numberField(t("Rounds"), form, "rounds", { min: 1, placeholder: t("Until removed") }),
      ),
    ],
    () => table.send("condition.add", { creatures, ...form }),
  );
}
