/** Stats, saves and skills. One click rolls, with the options chosen above them. */
import { h } from "../../core/dom.js";
import { signed } from "../../core/words.js";
import { chip, stepper } from "../../ui/controls.js";
import { facesField, typedFaces } from "../../ui/fields.js";
import { showPane } from "../../ui/workspace.js";
import { advantageText } from "./activation.js";

const FRESH = { advantage: 0, secret: false, faces: "" };
/** They hold for the next roll alone. */
const options = { ...FRESH };

/** @param {Table} table @param {Creature} creature @param {Json} test @param {string} label @param {Child} content */
function rollButton(table, creature, test, label, content) {
  async function roll() {
    const { faces, ...chosen } = options;
    await table.send("check.roll", { creature: creature.id, ...test, ...chosen, ...typedFaces(faces) });
    Object.assign(options, FRESH);
    showPane("cards");
  }
  return table.controls(creature.owner)
    ? h("button.check", { title: `Roll: ${label}`, onclick: roll }, content)
    : h(".check", content);
}

/** @param {Json} test */
const bonus = ({ bonus, advantage }) =>
  h(
    "b",
    signed(bonus),
    advantage !== 0 &&
      h(
        "span",
        { role: "img", "aria-label": advantageText(advantage), "data-tip": advantageText(advantage) },
        advantage > 0 ? "▲" : "▼",
      ),
  );

/** @param {Table} table @param {Creature} creature @param {Json} sheet */
export function statsAndSaves(table, creature, sheet) {
  return h(
    ".stats",
    sheet.saves.map((/** @type {Json} */ save, /** @type {number} */ index) => {
      const stat = sheet.stats?.[index];
      return h(
        ".stat",
        { class: { key: stat?.key } },
        stat &&
          rollButton(table, creature, { stat: stat.id }, `${stat.name} check`, [
            h("small", stat.name, stat.key && " ★"),
            h("strong", signed(stat.value)),
          ]),
        rollButton(table, creature, { save: save.id }, `${save.name} save`, [
          h("small", stat ? "Save" : `${save.name} save`),
          bonus(save),
        ]),
      );
    }),
  );
}

/** @param {Table} table @param {Creature} creature @param {Json} sheet */
export function skills(table, creature, sheet) {
  return h(
    ".skills",
    sheet.skills.map((/** @type {Json} */ skill) =>
      rollButton(table, creature, { skill: skill.id }, skill.name, [
        h("span.grow", skill.name),
        h("small", skill.stat),
        bonus(skill),
      ]),
    ),
  );
}

/** @param {Table} table */
export function rollOptions(table) {
  return h(
    "details",
    h(
      "summary.muted",
      `Next check: ${advantageText(options.advantage).toLowerCase()}${options.secret ? ", secret" : ""}`,
    ),
    h(
      ".stack.fold",
      h(
        ".row",
        stepper("Advantage", options.advantage, (advantage) => (options.advantage = advantage), {
          min: -6,
          max: 6,
          text: advantageText(options.advantage),
        }),
        chip("Secret", options.secret, () => (options.secret = !options.secret)),
      ),
      facesField(table, options),
    ),
  );
}
