/** The two teams of a scenario. */
import { h, redraw } from "../../core/dom.js";
import { noteAction } from "../../core/double-tap.js";
import { toast } from "../../core/feedback.js";
import { counted, humanize } from "../../core/words.js";
import { button, chip, iconButton, toggled } from "../../ui/controls.js";
import { field, numberField, select, textField } from "../../ui/fields.js";
import { choosePicture } from "../../table/pictures.js";
import { figure, teamName, TEAMS } from "./pieces.js";

/** @typedef {{field: string, message: string, tiles: Point[]}} Problem */

/** @param {Problem[]} problems @param {string} name A field, or what several begin with. */
export const errors = (problems, name) =>
  problems
    .filter(({ field }) => `${field}.`.startsWith(`${name}.`))
    .map(({ message }) => h("p.error", { key: message }, message));

/** Every ability, and the middle of each range. @param {Json} rules @param {string} archetype */
function typical(rules, archetype) {
  const { stats, abilities } = rules.archetypes[archetype];
  const middles = Object.entries(stats).map(([stat, [low, high]]) => [stat, Math.floor((low + high) / 2)]);
  return { archetype, abilities, ...Object.fromEntries(middles) };
}

/** @param {Table} table @param {Json} content @param {Json} rules @param {Problem[]} problems */
export function teamEditor(table, content, rules, problems) {
  /** @type {Json[]} */
  const units = content.units;
  /** @param {string} team @param {string} archetype */
  function recruit(team, archetype) {
    const stem = `${humanize(team)} ${archetype}`;
    let name = stem;
    for (let copy = 2; units.some((unit) => unit.name === name); copy++) name = `${stem} ${copy}`;
    units.push({ team, name, art: null, ...typical(rules, archetype) });
  }
  return h(
    ".team-columns",
    TEAMS.map((team) => {
      const size = units.filter((unit) => unit.team === team).length;
      return h(
        "section.stack",
        { "data-team": team, "aria-label": `Team ${humanize(team)}` },
        h(
          ".row",
          h("h2.grow", teamName(team)),
          h("small", `${counted(size, "unit")} (${rules.units.join(" to ")})`),
        ),
        h(
          ".recruits",
          Object.entries(rules.archetypes).map(([archetype, { role }]) =>
            button(
              [figure({ team, archetype }), `+ ${humanize(archetype)}`],
              () => recruit(team, archetype),
              {
                "aria-label": `Add ${archetype}`,
                "data-tip": role,
                disabled: size >= rules.units[1],
              },
            ),
          ),
        ),
        errors(problems, team),
        units.map((unit, index) => unit.team === team && unitForm(table, units, index, rules, problems)),
      );
    }),
  );
}

/** @param {Table} table @param {Json[]} units @param {number} index @param {Json} rules @param {Problem[]} problems */
function unitForm(table, units, index, rules, problems) {
  const unit = units[index];
  const { stats, abilities, range } = rules.archetypes[unit.archetype];
  /** @param {string} name */
  const invalid = (name) => problems.some((problem) => problem.field === `units.${index}.${name}`);
  /** @type {[string, string][]} */
  const archetypes = Object.keys(rules.archetypes).map((name) => [name, humanize(name)]);
  /** @param {string} text @param {() => unknown} back */
  const offerUndo = (text, back) => toast(text, { label: "Undo", run: () => (back(), redraw()) });
  function remove() {
    noteAction(); // The next unit takes this one's place, and a double tap would remove it too.
    units.splice(index, 1);
    offerUndo(`Removed ${unit.name || "the unit"}.`, () => units.splice(index, 0, unit));
  }
  /** @param {string} archetype */
  function retrain(archetype) {
    const before = { ...unit };
    Object.assign(unit, typical(rules, archetype));
    offerUndo(`It now has a ${archetype}'s numbers.`, () => Object.assign(unit, before, { name: unit.name }));
  }
  const upload = async () => void (unit.art = (await choosePicture(table))?.picture ?? unit.art);
  return h(
    "fieldset.unit-form.stack",
    { "aria-label": unit.name || "Unnamed unit" },
    h(
      ".unit-identity",
      figure({ ...unit, art: unit.art && `/pictures/${unit.art}` }),
      textField("Name", unit, "name", { maxlength: rules.max_name, "aria-invalid": invalid("name") }),
      field("Archetype", select(archetypes, unit.archetype, retrain)),
    ),
    h(
      ".unit-numbers",
      Object.entries(stats).map(([stat, [min, max]]) =>
        numberField(humanize(stat), unit, stat, {
          min,
          max,
          hint: `${min} to ${max}`,
          "aria-invalid": invalid(stat),
        }),
      ),
    ),
    errors(problems, `units.${index}`),
    h(
      ".row.wrap",
      [...new Set([...abilities, ...unit.abilities])].map((name) =>
        chip(
          rules.abilities[name].name,
          unit.abilities.includes(name),
          () => void (unit.abilities = toggled(unit.abilities, name)),
          { "data-tip": `Range ${rules.abilities[name].range}. ${rules.abilities[name].text}` },
        ),
      ),
      h("small.grow", `Attack range ${range}`),
      unit.art
        ? button("Remove art", () => void (unit.art = null), { small: true })
        : button("Upload art", upload, { small: true, icon: "image" }),
      iconButton("trash", `Remove ${unit.name || "this unit"}`, remove),
    ),
  );
}
