/** What a rehearsal found. */
import { h } from "../../core/dom.js";
import { pageLanguage, say, t } from "../../core/words.js";

/** What happened once in a thousand runs must not read as never. @param {number} share */
function percent(share) {
  const rare = Math.min(share, 1 - share) < 0.01;
  return share.toLocaleString(pageLanguage(), { style: "percent", maximumFractionDigits: rare ? 1 : 0 });
}

/** @param {number} value */
export const rounded = (value, digits = 1) =>
  value.toLocaleString(pageLanguage(), { maximumFractionDigits: digits });

/** A margin is rounded up, so that only a certain figure has none. @param {number} margin */
const atLeast = (margin) => rounded(Math.ceil(10 * margin) / 10);

/** @param {Json} figures */
const defeats = ({ runs, chart: bars }) =>
  runs - bars.reduce((/** @type {number} */ a, /** @type {number} */ b) => a + b);

/** @param {string} label @param {string} value @param {string} margin @param {string | undefined} was @param {string} [of] */
const tile = (label, value, margin, was, of) =>
  h(
    ".figure",
    { key: label },
    h("dt", label),
    h("dd", h("strong", value), h("small", `± ${margin}`)),
    of && h("dd", h("small", of)),
    was && h("dd", h("small.was", t("was {value}", { value: was }))),
  );

/** @param {Json} figures @param {Json} [before] Those of the fight as it was before the last change. */
export function tiles(figures, before) {
  const shares = {
    party_wins: t("The party wins"),
    hero_drops: t("Someone drops"),
    hero_dies: t("Someone dies"),
    ...(figures.undecided > 0 && { undecided: t("Undecided") }),
  };
  /** @type {Record<string, string>} */
  const costs = {
    hp: t("HP lost"),
    mana: t("Mana spent"),
    wounds: t("Wounds taken"),
    spells: t("Spells lost"),
    potions: t("Potions drunk"),
  };
  const lost = defeats(figures) > 0;
  return h(
    "dl.figures",
    Object.entries(shares).map(([name, label]) =>
      tile(
        label,
        percent(figures[name]),
        percent(figures.margins[name]),
        before && percent(before[name]),
        name === "hero_dies" && lost ? t("defeats included") : undefined,
      ),
    ),
    tile(
      t("Rounds"),
      rounded(figures.rounds),
      atLeast(figures.margins.rounds),
      before && rounded(before.rounds),
    ),
    Object.entries(figures.costs).map(([name, { mean, margin, of }]) =>
      tile(
        costs[name] ?? name,
        rounded(mean),
        atLeast(margin),
        before?.costs[name] && rounded(before.costs[name].mean),
        name === "wounds" ? undefined : t("of {count}", { count: of }),
      ),
    ),
  );
}

/** The runs by what they cost the party, and those that it lost. @param {Json} figures */
export function chart(figures) {
  const { chart: bars, runs } = figures;
  /** @type {number[]} */
  const counts = [...bars, defeats(figures)];
  const most = Math.max(...counts);
  const labels = counts.map((count, at) =>
    at === bars.length
      ? `${t("Defeat")}: ${percent(count / runs)}`
      : `${percent(at / bars.length)}–${percent((at + 1) / bars.length)}: ${percent(count / runs)}`,
  );
  return h(
    "figure.chart",
    h("figcaption", t("Runs, by how much of the party's HP they cost")),
    h(
      ".bars",
      { role: "img", "aria-label": labels.join(", ") },
      counts.map((count, at) =>
        h(
          "span",
          { "data-tip": labels[at], class: { lost: at === bars.length } },
          count > 0 && h("small", count),
          h("i", { style: { height: `${(75 * count) / most}%` } }),
        ),
      ),
    ),
    h(
      ".axis",
      { "aria-hidden": true },
      [percent(0), percent(0.5), percent(1), t("Defeat")].map((text) => h("small", text)),
    ),
  );
}

/** @param {Json} figures */
export function smallPrint({ heroes, unused, assumptions }) {
  return [
    h(
      "table.fates",
      h(
        "thead",
        h(
          "tr",
          [t("Hero"), t("Drops"), t("Dies")].map((text) => h("th", text)),
        ),
      ),
      h(
        "tbody",
        heroes.map((/** @type {Json} */ { name, drops, dies }) =>
          h("tr", h("td", name), h("td", percent(drops)), h("td", percent(dies))),
        ),
      ),
    ),
    unused.length > 0 && [
      h("h3", t("Never used")),
      h(
        "ul.bullets.unused",
        unused.map((/** @type {Json} */ { name, abilities }) =>
          h(
            "li",
            h("strong", name),
            `: ${abilities.map((/** @type {string} */ one) => one.replace(/\.$/, "")).join(" · ")}`,
          ),
        ),
      ),
    ],
    h("h3", t("Assumptions")),
    h(
      "ul.bullets.muted",
      assumptions.map((/** @type {Message} */ words) => h("li", say(words))),
      h("li", t("The margins hold 19 times in 20. They cover the dice, and not these assumptions.")),
    ),
  ];
}
