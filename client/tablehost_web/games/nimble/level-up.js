/** Guided level-up. */
import { h } from "../../core/dom.js";
import { toast } from "../../core/feedback.js";
import { resource } from "../../core/resource.js";
import { button, loaded } from "../../ui/controls.js";
import { openForm } from "../../ui/dialogs.js";
import { choiceList, gainedList, settledPicks, skillSteppers, sum } from "./choices.js";
import { mayEdit } from "./features.js";

/** @param {Table} table @param {Creature} creature @param {Offer} offer */
export function openLevelUp(table, creature, offer) {
  const sheet = () => table.view.sheets[creature.id];
  /** @type {Json} */
  const plan = { creature: creature.id, hp: sheet().hp_roll ? "roll" : "average", picks: {} };
  const preview = resource();

  /** @param {Json} next */
  function draw(next) {
    const points = { ...(plan.skills ?? next.skills) };
    const [left, moved] = [1 - sum(points), Object.values(points).some((change) => change < 0)];
    /** @param {Json} skill */
    function range({ id }) {
      const spent = sheet().skills.find((/** @type {Json} */ skill) => skill.id === id).points;
      return { min: spent > 0 && (!moved || points[id] < 0) ? -1 : 0, max: moved ? 2 : 1 };
    }
    /** With no point left, a new one is taken from where it was put before. @param {Record<string, number>} skills */
    function place(skills) {
      const from =
        sum(skills) > 1 && Object.keys(points).find((id) => points[id] > 0 && skills[id] === points[id]);
      plan.skills = from ? { ...skills, [from]: skills[from] - 1 } : skills;
    }
    const { die, average, rolled } = next.hp;
    return [
      h(
        "fieldset",
        h("legend", `Hit points: ${creature.max_hp} → ${plan.hp === "roll" && !rolled ? "?" : next.max_hp}`),
        rolled
          ? h("p", `Rolled: +${rolled}. The roll stands.`)
          : h(
              ".row.wrap",
              h("span.grow", `Take the average, +${average}, or roll a d${die} with advantage.`),
              button(
                "Roll for HP",
                () => table.send("hero.roll_hp", { creature: creature.id }).then(() => (plan.hp = "roll")),
                { icon: "dice" },
              ),
            ),
      ),
      choiceList(table, next.choices, plan.picks),
      h(
        "fieldset",
        h("legend", `Skills: 1 new point, and you may move 1${left ? ` (${left} to place)` : ""}`),
        skillSteppers(next.sheet.skills, points, range, place),
      ),
      next.gained.length > 0 && h("div", h("p.eyebrow", "You gain"), gainedList(table, next.gained)),
      next.warnings.map((/** @type {string} */ warning) => h("p.notice", warning)),
    ];
  }

  async function confirm() {
    const { choices } = await table.query("hero.level_preview", plan);
    const { level, warnings } = await table.accept(offer, { ...plan, picks: settledPicks(choices) });
    toast([`${creature.name} is level ${level}.`, ...warnings].join(" "));
  }
  openForm(
    `${creature.name}: level ${creature.level + 1}`,
    "Level up",
    () =>
      loaded(
        preview([plan, sheet()?.hp_roll], () => table.query("hero.level_preview", plan)),
        draw,
      ),
    confirm,
    { wide: true },
  );
}

/** Says that levels were taken without the class in the compendium, and fetches what they bring. @param {Table} table @param {Creature} hero @param {Json} sheet */
export function missedLevels(table, hero, { missed_levels: levels }) {
  if (!levels.length || !mayEdit(table, hero)) return null;
  const which = `${levels.length > 1 ? "levels" : "level"} ${levels.join(", ")}`;
  return h(
    ".notice.row",
    h("span.grow", `The features and spells of ${which} are still due.`),
    button("Catch up", () => openCatchUp(table, hero), { small: true }),
  );
}

/** @param {Table} table @param {Creature} hero */
async function openCatchUp(table, hero) {
  const plan = { creature: hero.id, picks: {} };
  const ask = () => table.query("hero.catch_up_preview", plan);
  const preview = resource();
  await ask();
  openForm(
    `${hero.name} catches up`,
    "Take them",
    () =>
      loaded(preview(plan, ask), (due) => [
        choiceList(table, due.choices, plan.picks),
        h("div", h("p.eyebrow", "You gain"), gainedList(table, due.gained)),
        due.warnings.map((/** @type {string} */ warning) => h("p.notice", warning)),
      ]),
    async () => table.send("hero.catch_up", { ...plan, picks: settledPicks((await ask()).choices) }),
    { wide: true },
  );
}
