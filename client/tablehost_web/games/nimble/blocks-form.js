/** Automation blocks on a feature. The menu and every form come from the server's registry. */
import { h } from "../../core/dom.js";
import { humanize } from "../../core/words.js";
import { button, chip } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialogs.js";
import { checkField, field, numberField, select, selectField, textField } from "../../ui/fields.js";
import { boxList, named } from "../../ui/form-lists.js";
import { choosePicture } from "../../table/pictures.js";
import { openLibraryChoice } from "./compendium-picker.js";
import { chipsField, listField, openListField } from "./form-parts.js";

/** @typedef {{type: string, title: string, family: string, description: string, schema: Json}} Block */

/** @type {Record<string, Record<string, string>>} */
const CHOICES = {
  timing: {
    always: "Every action that fits",
    optional: "When the player ticks it",
    first: "By itself, while uses last",
    own: "This feature's own roll",
    card: "The card that it answers",
  },
  per: { safeRest: "Safe Rest" },
};

/** By block, the fields that matter only with some of its choices. @type {Record<string, Record<string, (rule: Json) => boolean>>} */
const ONLY_WITH = {
  changeRoll: {
    damageType: ({ change }) => ["add", "addPool", "damageType"].includes(change),
    identifier: ({ change }) => /Pool|Die|maximize/.test(change),
    group: ({ timing }) => timing === "optional",
  },
  gain: {
    rounds: ({ what }) => what === "condition",
    boost: ({ what }) => what === "condition",
    adds: ({ what }) => what === "condition",
    expires: ({ what }) => ["mana", "hitDice", "counter"].includes(what),
  },
  cost: { identifier: ({ resource }) => resource === "pool", amount: ({ resource }) => resource !== "pool" },
};

/** @param {Json} rule @param {string} key */
const matters = (rule, key) => ONLY_WITH[rule.type]?.[key]?.(rule) ?? true;

/** @param {Table} table @param {Json[]} rules @param {{blocks: Block[], wording: Json, changes: Json, conditions: string[]}} registry */
export function blocksForm(table, rules, { blocks, wording, changes, conditions }) {
  /** @param {string} value @param {string} key */
  function inWords(value, key) {
    const said = key === "change" ? changes[value] : (CHOICES[key]?.[value] ?? wording[value]);
    return said ? said[0].toUpperCase() + said.slice(1) : humanize(value) || "Any";
  }

  /** @param {string[]} types The ids that this feature's blocks of these types define. */
  const idsOf = (...types) =>
    rules.filter((rule) => types.includes(rule.type) && rule.identifier).map((rule) => rule.identifier);
  const toggles = () => idsOf("toggleEffect", "shapeshift");

  /** @param {Json} gain */
  function giftField(gain) {
    if (/condition/i.test(gain.what)) return openListField("Condition", gain, "identifier", conditions);
    if (/toggle/i.test(gain.what)) return openListField("Toggle", gain, "identifier", toggles());
    if (/counter|pool/i.test(gain.what))
      return openListField("Counter or pool", gain, "identifier", idsOf("chargePool", "dicePool", "limit"));
    const label = { reminder: "Reminder", tableRoll: "Table" }[String(gain.what)];
    return label && textField(label, gain, "identifier", { required: true });
  }

  /** @param {Json} rule */
  const blockOf = (rule) => blocks.find(({ type }) => type === rule.type);

  /** @param {Json} schema @param {Json} model @returns {Child} */
  const fields = (schema, model) =>
    h(
      ".form-grid",
      Object.entries(schema.properties).map(
        ([key, property]) =>
          key !== "type" && key !== "label" && matters(model, key) && fieldFor(property, model, key),
      ),
    );

  /** @param {Json} property @param {Json} model @param {string} key @returns {Child} */
  function fieldFor(property, model, key) {
    const { title: label, items } = property;
    if (key === "predicate")
      return conditionFields(model, [...new Set([...toggles(), "bloodied", ...conditions])]);
    if (key === "identifier" && model.type === "gain") return giftField(model);
    if (!Array.isArray(property.default)) model[key] ??= property.default;
    if (key === "poolIdentifier")
      return openListField(label, model, key, idsOf("chargePool", "dicePool", "limit"));
    if (key === "token")
      return button(
        model.token ? "Change the form's token" : "Token for this form",
        async () => (model.token = (await choosePicture(table))?.picture ?? model.token),
        { icon: "image" },
      );
    if (key === "uuid")
      return button(
        model.label || (model.uuid ? "Change the entry" : "Choose an entry"),
        () =>
          openLibraryChoice(table, "item,spell,feature,boon", ({ id, name }) =>
            Object.assign(model, { uuid: id, label: name }),
          ),
        { icon: "book" },
      );
    if (key === "uuids" || (typeof model[key] === "object" && !Array.isArray(model[key]) && model[key]))
      return null;
    if (property.enum || property.examples) {
      const known = property.enum ?? [...(property.default ? [] : [""]), ...property.examples];
      const values = [...new Set([...known, model[key]])];
      const list = selectField(
        label,
        model,
        key,
        values.map((value) => [value, inWords(value, key)]),
      );
      return ["change", "timing", "trigger"].includes(key) ? h(".whole", list) : list;
    }
    if (property.type === "boolean") return checkField(label, model, key);
    if (property.type === "integer")
      return numberField(label, model, key, { min: property.minimum, max: property.maximum });
    if (property.type !== "array") return textField(label, model, key, { hint: property.description });
    if (items.enum || items.examples) {
      model[key] = [model[key] ?? property.default ?? []].flat();
      const chips = chipsField(label, model, key, items.enum ?? items.examples, (value) =>
        inWords(value, key),
      );
      if (key !== "only") return chips;
      const chosen = model.only.map((/** @type {string} */ value) => inWords(value, key)).join(", ");
      return h("details.whole", h("summary.muted", `Only if: ${chosen || "always"}`), chips);
    }
    if (!items.properties) return listField(label, model, key, items.type === "integer" ? Number : String);
    return boxList(
      (model[key] ??= []),
      () => label,
      (item) => fields(items, item),
      `Add to ${label.toLowerCase()}`,
      () => model[key].push({}),
    );
  }

  function choose() {
    openDialog(
      "Add a building block",
      (close) =>
        [...new Set(blocks.map(({ family }) => family))].map((family) =>
          h(
            "fieldset",
            h("legend", family),
            h(
              ".row.wrap",
              blocks
                .filter((block) => block.family === family)
                .map(({ type, title, description }) =>
                  chip(
                    title,
                    false,
                    () => {
                      rules.push({ type });
                      close();
                    },
                    { "data-tip": description, "aria-pressed": null },
                  ),
                ),
            ),
          ),
        ),
      { wide: true },
    );
  }

  return boxList(
    rules,
    (rule) => blockOf(rule)?.title ?? humanize(rule.type ?? "rule"),
    (rule) => {
      const block = blockOf(rule);
      return block
        ? [h("small", block.description), fields(block.schema, rule)]
        : h("small", "Not automated. It stays on the sheet as text.");
    },
    "Add a building block",
    choose,
  );
}

/** The common conditions as fields. Any other part of a predicate is left as it came. @param {Json} model @param {string[]} states */
function conditionFields(model, states) {
  const { self, armor, level, ...others } = model.predicate ?? {};
  /** @param {string} key @param {unknown} value */
  function set(key, value) {
    model.predicate = { ...model.predicate, [key]: value };
    if (!value) delete model.predicate[key];
  }
  return h(
    "details.whole",
    { open: Object.keys(model.predicate ?? {}).length > 0 || null },
    h("summary.muted", "Only while…"),
    h(
      ".form-grid.fold",
      field(
        "The creature is",
        select(
          [
            ["", "Anything"],
            ...named([...new Set([...states, ...(typeof self === "string" ? [self] : [])])]),
          ],
          self ?? "",
          (picked) => set("self", picked),
        ),
      ),
      selectField(
        "Armor",
        { armor: armor ?? "" },
        "armor",
        [
          ["", "Any"],
          ["unarmored", "None worn"],
          ["equipped", "Worn"],
        ],
        { onchange: (_, list) => set("armor", ["", "unarmored", "equipped"][list.value]) },
      ),
      numberField("From level", { min: level?.min }, "min", {
        min: 1,
        oninput: (_, input) => set("level", input.value && { ...level, min: Number(input.value) }),
      }),
      Object.keys(others).length > 0 &&
        h("small.whole", "It has further conditions, which stay as they are."),
    ),
  );
}
