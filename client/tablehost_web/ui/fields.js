/** Form fields. Each writes to `model[key]` as the person types. */
import { h } from "../core/dom.js";
import { Refusal } from "../core/feedback.js";
import { t } from "../core/words.js";

/** @typedef {Props & {hint?: string}} FieldOptions */

/** @param {string} label @param {Child} control @param {string} [hint] */
export function field(label, control, hint) {
  return h(".field", h("label", h("span", label), control), hint && h("small", hint));
}

/** @param {string} label @param {Json} model @param {string} key @param {FieldOptions} options */
export function textField(label, model, key, { hint, ...props } = {}) {
  return field(
    label,
    h(props.rows ? "textarea" : "input", {
      autocomplete: "off",
      value: model[key],
      oninput: (_, input) => void (model[key] = input.value),
      ...props,
    }),
    hint,
  );
}

/** An empty field is undefined. @param {string} label @param {Json} model @param {string} key @param {FieldOptions} options */
export function numberField(label, model, key, options = {}) {
  return textField(label, model, key, {
    type: "number",
    oninput: (_, input) => void (model[key] = input.value === "" ? undefined : Number(input.value)),
    ...options,
  });
}

/** @template T @param {[T, string][]} options @param {T} value @param {(value: T) => unknown} pick @param {Props} props */
export function select(options, value, pick, props = {}) {
  return h(
    "select",
    {
      value: options.findIndex(([option]) => option === value),
      onchange: (_, list) => pick(options[list.value][0]),
      ...props,
    },
    options.map(([, text], index) => h("option", { value: index }, text)),
  );
}

/** @param {string} label @param {Json} model @param {string} key @param {[any, string][]} options @param {FieldOptions} props */
export function selectField(label, model, key, options, { hint, ...props } = {}) {
  return field(
    label,
    select(options, model[key], (value) => void (model[key] = value), { "aria-label": label, ...props }),
    hint,
  );
}

/** @param {Child} label @param {Json} model @param {string} key @param {FieldOptions} options */
export function checkField(label, model, key, { hint, ...props } = {}) {
  return h(
    ".field.check",
    h(
      "label",
      h("input", {
        type: "checkbox",
        checked: model[key],
        onchange: (_, box) => void (model[key] = box.checked),
        ...props,
      }),
      h("span", label),
    ),
    hint && h("small", hint),
  );
}

/** A number that is saved when the person leaves the field or presses Enter. @param {string} label @param {number} value @param {(value: number) => unknown} save @param {Props} props */
export function liveNumber(label, value, save, props = {}) {
  return h("input.live-number", {
    type: "number",
    "aria-label": label,
    value,
    onfocus: (_, input) => input.select(),
    onchange: (_, input) => input.value === "" || save(Number(input.value)),
    ...props,
  });
}

/** What `25`, `+10` or `-3` makes of an amount. @param {string} text @param {number} now */
export function typedAmount(text, now) {
  const [, sign, digits] = /^\s*([-−–+]?)\s*(\d{1,9})\s*$/.exec(text) ?? [];
  if (!digits) throw new Refusal("bad_request", t("Type a number, or a change such as +10 or -3."));
  if (!sign) return Number(digits);
  return now + (sign === "+" ? Number(digits) : -digits);
}

/**
 * An amount such as HP or gold, saved when the person leaves the field or presses Enter. It takes `+10` and `-3`.
 * Less than `min` is refused, or with `floor` becomes `min`, as suits hit points.
 * `save` also gets the change, if one was typed.
 * @param {string} label @param {number} value @param {(value: number, change?: number) => unknown} save
 * @param {Props & {min?: number, max?: number, floor?: boolean}} options
 */
export function amountField(label, value, save, { min = 0, max = Infinity, floor, ...props } = {}) {
  /** @param {HTMLInputElement} input */
  async function commit(input) {
    const text = input.value;
    input.value = String(value);
    if (!text.trim()) return;
    const amount = Math.min(typedAmount(text, value), max);
    if (amount < min && !floor)
      throw new Refusal("bad_request", t("{label} is only {value}.", { label, value }));
    input.value = String(Math.max(amount, min));
    if (document.activeElement === input) input.select();
    try {
      await save(Math.max(amount, min), /^\s*\d/.test(text) ? undefined : typedAmount(text, 0));
    } catch (error) {
      input.value = String(value);
      throw error;
    }
  }
  return h("input.live-number", {
    "aria-label": label,
    autocomplete: "off",
    enterkeyhint: "done",
    value,
    onfocus: (_, input) => input.select(),
    onchange: (_, input) => commit(input),
    ...props,
  });
}

/** @param {Table} table */
export function mayTypeDice(table) {
  const who = table.settings.entered_dice;
  return who === "everyone" || (who === "gm" && table.isGm);
}

/** For faces from real dice, where the table allows them. Send them with `typedFaces`. @param {Table} table @param {{faces: string}} model */
export function facesField(table, model) {
  return (
    mayTypeDice(table) &&
    textField(t("Real dice"), model, "faces", {
      placeholder: t("Or leave empty"),
      hint: t("The faces from left to right, such as 6 2."),
    })
  );
}

/** @param {string} text */
export function typedFaces(text) {
  const faces = text
    .split(/[\s,;]+/)
    .filter(Boolean)
    .map(Number);
  if (!faces.every(Number.isInteger))
    throw new Refusal("bad_faces", t("Type the faces as whole numbers, such as 6 2."));
  return faces.length ? { faces } : {};
}
