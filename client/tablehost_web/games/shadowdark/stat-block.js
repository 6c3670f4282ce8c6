/** A combatant's numbers to read: on its sheet, in the library and in a preview. */
import { h } from "../../core/dom.js";
import { signed } from "../../core/words.js";

/** @param {Json} action @param {boolean} [barred] A rest alone will not bring it back. */
export function actionLine({ kind, name, bonus, dc, dice, rider, range, lost, healing, advantage }, barred) {
  const effect = [dice && (healing ? `heals ${dice}` : dice), rider].filter(Boolean).join(" + ");
  const test = kind === "spell" ? `${signed(bonus)} vs DC ${dc}` : kind === "attack" && signed(bonus);
  return [
    h("strong.capitalized", name),
    range && h("small", range),
    lost && h("span.badge", barred ? "Lost" : "Lost until a rest"),
    advantage && h("small", advantage > 0 ? "with advantage" : "with disadvantage"),
    h("span.summary", [test, effect].filter(Boolean).join(" · ")),
  ];
}

/** Which attacks go together, where a monster makes several. @param {Json} one */
export function routine(one) {
  /** @type {string[][]} */
  const options = one.routine;
  if (one.role === "pc" || options.flat().length < 2) return null;
  return h(
    "p.routine",
    h("span.muted", "Each turn:"),
    options.map((together, index) => [
      index > 0 && h("em", "or"),
      h("span.together", together.join(" and ")),
    ]),
  );
}

/** @param {Json} one */
export function traits(one) {
  return [
    one.abilities.map((/** @type {Json} */ { name, description }) =>
      h("p", h("strong", `${name}. `), description),
    ),
    one.description && h("p.muted", h("em", one.description)),
  ];
}

/** @param {Json} one @param {Child} hp */
export function statBlock(one, hp = one.max_hp) {
  return h(
    ".stack.stat-block",
    h("p.muted", [one.caption, one.movement].filter(Boolean).join(" · ")),
    h(
      "p",
      h("strong", "AC "),
      one.armor,
      one.armor_note && ` (${one.armor_note})`,
      h("strong", " · HP "),
      hp,
    ),
    h(
      "small",
      Object.entries(one.stats)
        .map(([stat, { modifier }]) => `${stat.toUpperCase()}\u00a0${signed(modifier)}`)
        .join(" · "),
    ),
    routine(one),
    h(
      "ul.features",
      one.actions.map((/** @type {Json} */ action) =>
        h(
          "li.feature",
          h(".row.idle", actionLine(action)),
          action.description && h("p.prose", action.description),
        ),
      ),
    ),
    traits(one),
  );
}
