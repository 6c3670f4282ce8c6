/** Picking among described options, as creation and level-up both do. */
import { h } from "../../core/dom.js";
import { signed } from "../../core/words.js";
import { stepper } from "../../ui/controls.js";
import { icon } from "../../ui/icons.js";
import { richText } from "../../table/rich-text.js";

/** @typedef {{id: string, name: string, caption: string, description: string, [more: string]: any}} Option */
/** @typedef {{id: string, label: string, count: number, options: Option[], chosen: string[]}} Choice */

/** How many tiles a phone shows before the list scrolls. */
const IN_SIGHT = 6;

/**
 * Tiles to choose from, and below them what the chosen ones do.
 * @param {Table} table @param {string} label @param {Option[]} options @param {string[]} chosen @param {(id: string) => unknown} pick
 * @param {(option: Option) => Child} [more]
 */
export function optionTiles(table, label, options, chosen, pick, more) {
  /** What all the captions share tells none apart. @param {string} caption */
  const telling = (caption) =>
    caption
      .split(" · ")
      .filter((part) => options.some((other) => !other.caption.split(" · ").includes(part)))
      .join(" · ");
  return h(
    "fieldset",
    { key: label },
    h("legend", label, options.length > IN_SIGHT && ` · ${options.length} to choose from`),
    h(
      ".stack",
      h(
        ".options",
        options.map(({ id, name, caption }) =>
          h(
            "button.option",
            { key: id, type: "button", "aria-pressed": chosen.includes(id), onclick: () => pick(id) },
            h("strong", chosen.includes(id) && icon("check"), name.replaceAll("/", " / ")),
            h("small", telling(caption)),
          ),
        ),
      ),
      options
        .filter(({ id, description }) => chosen.includes(id) && (description || more))
        .map((option) =>
          h(
            ".explained",
            { key: option.id },
            h("h3", option.name),
            richText(table, option.description),
            more?.(option),
          ),
        ),
    ),
  );
}

/** A new pick replaces the oldest, so the count is always right. @param {Table} table @param {Choice[]} choices @param {Record<string, string[]>} picks */
export function choiceList(table, choices, picks) {
  return choices.map(({ id, label, count, options, chosen }) => {
    const own = (picks[id] ?? []).filter((pick) => options.some((option) => option.id === pick));
    const now = own.length === count ? own : chosen;
    return optionTiles(
      table,
      count > 1 ? `${label} (pick ${count})` : label,
      options,
      now,
      (pick) => (picks[id] = [...now.filter((other) => other !== pick), pick].slice(-count)),
    );
  });
}

/** Forgets picks for choices that an earlier answer has taken away or changed. @param {Choice[]} choices */
export const settledPicks = (choices) => Object.fromEntries(choices.map(({ id, chosen }) => [id, chosen]));

/** @param {Json[]} skills As the sheet would show them. @param {Record<string, number>} points @param {(skill: Json) => {min: number, max: number}} range @param {(points: Record<string, number>) => unknown} change */
export function skillSteppers(skills, points, range, change) {
  return h(
    ".skill-points",
    skills.map((skill) =>
      h(
        ".row",
        h("span.grow", skill.name, h("small", skill.stat)),
        stepper(skill.name, points[skill.id] ?? 0, (value) => change({ ...points, [skill.id]: value }), {
          ...range(skill),
          text: h("span", { class: { raised: points[skill.id] } }, signed(skill.bonus)),
        }),
      ),
    ),
  );
}

/** @param {Table} table @param {Option[]} gained */
export function gainedList(table, gained) {
  return h(
    "div",
    gained.map(({ name, quantity, caption, description }) =>
      h(
        "details",
        h("summary", h("strong", name, quantity > 1 && ` ×${quantity}`), " ", h("span.muted", caption)),
        richText(table, description),
      ),
    ),
  );
}

/** @param {Record<string, number>} points */
export const sum = (points) => Object.values(points).reduce((total, value) => total + value, 0);
