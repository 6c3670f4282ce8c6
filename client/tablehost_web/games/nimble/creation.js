/** Guided creation. The server builds each draft, so the summary is the hero that will be made. */
import { h } from "../../core/dom.js";
import { Refusal, toast } from "../../core/feedback.js";
import { resource } from "../../core/resource.js";
import { recall, remember } from "../../core/storage.js";
import { counted, signed } from "../../core/words.js";
import { button, loaded, segmented } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialogs.js";
import { field, select, textField } from "../../ui/fields.js";
import { openSheet } from "../../table/creatures/selection.js";
import { richText } from "../../table/rich-text.js";
import { choiceList, gainedList, optionTiles, settledPicks, skillSteppers, sum } from "./choices.js";
import { guideSteps } from "./guide-steps.js";

const STEPS = ["Ancestry", "Background", "Class", "Stats", "Equipment", "Finish"];

/** @param {Table} table */
export async function openCreation(table) {
  const menus = await table.query("hero.options");
  const key = `nimble.draft.${table.id}`;
  /** @type {{draft: Json, named: {name: string}}} */
  const { draft, named } = recall(
    key,
    { draft: { equipment: "gear", picks: {} }, named: { name: "" } },
    "sessionStorage",
  );
  for (const kind of ["ancestry", "background", "class"])
    if (!menus[kind].some((/** @type {Json} */ { id }) => id === draft[kind]))
      draft[kind] = menus[kind][0].id;
  const preview = resource();
  const steps = guideSteps(() => closeGuide());
  let made = false;

  /** @param {string} kind @param {string} label */
  const menu = (kind, label) => () =>
    optionTiles(
      table,
      label,
      menus[kind],
      [draft[kind]],
      (id) =>
        Object.assign(draft, { [kind]: id }, kind === "class" && { stats: undefined, skills: undefined }),
      ({ traits }) =>
        traits.map((/** @type {Json} */ trait) =>
          h(
            "div",
            !trait.description.includes(trait.name) && h("strong", trait.name),
            richText(table, trait.description),
          ),
        ),
    );

  /** @param {Json} hero */
  function numbers(hero) {
    /** @type {Record<string, number>} */
    const stats = draft.stats ?? hero.stats;
    const ranked = Object.keys(stats).sort((a, b) => stats[b] - stats[a]);
    const points = { ...(draft.skills ?? hero.skills) };
    const left = menus.skill_points - sum(points);
    /** @param {string} stat @param {number} value */
    const swap = (stat, value) =>
      (draft.stats = {
        ...stats,
        [ranked.find((other) => stats[other] === value) ?? stat]: stats[stat],
        [stat]: value,
      });
    return [
      segmented(
        "Stat array",
        menus.arrays.map((/** @type {Json} */ { values }) => [
          values.join(),
          values.join(", ").replaceAll("-", "−"),
        ]),
        ranked.map((stat) => stats[stat]).join(),
        (array) =>
          (draft.stats = Object.fromEntries(
            array.split(",").map((value, index) => [ranked[index], Number(value)]),
          )),
      ),
      h(
        ".form-grid.tight",
        hero.sheet.stats.map((/** @type {Json} */ { id, name, key }) =>
          field(
            name + (key ? " ★" : ""),
            select(
              [...new Set(ranked.map((stat) => stats[stat]))].map((value) => [value, signed(value)]),
              stats[id],
              (value) => swap(id, value),
              { "aria-label": name },
            ),
          ),
        ),
      ),
      h(
        "small",
        "★ marks your class's key stats. They drive your attacks and spells, so give them the high numbers.",
      ),
      h("h3", `Skills: ${counted(left, "point")} left`),
      skillSteppers(
        hero.sheet.skills,
        points,
        ({ id }) => ({ min: 0, max: (points[id] ?? 0) + left }),
        (skills) => (draft.skills = skills),
      ),
    ];
  }

  /** @param {Json} hero */
  function equipment(hero) {
    const gear = menus.class.find((/** @type {Json} */ { id }) => id === draft.class).gear.join(", ");
    const options = [
      { id: "gear", name: "Your class's gear", caption: gear, description: "" },
      { id: "gold", name: `${menus.gold} gp`, caption: "Buy your own from the compendium", description: "" },
    ];
    return [
      optionTiles(table, "Start with", options, [draft.equipment], (id) => (draft.equipment = id)),
      choiceList(table, hero.choices, draft.picks),
    ];
  }

  /** @param {Json} hero */
  const summary = (hero) => [
    textField("Name", named, "name", { required: true, ref: (input) => input.focus() }),
    h("p.muted", `${hero.sheet.caption} · ${hero.sheet.background}`),
    h(
      ".tiles",
      Object.entries({
        HP: hero.max_hp,
        Armor: hero.armor,
        Mana: hero.max_mana || undefined,
        ...Object.fromEntries(
          hero.sheet.stats.map((/** @type {Json} */ { name, value }) => [name, signed(value)]),
        ),
      }).map(([label, value]) => value !== undefined && h(".tile", h("small", label), h("strong", value))),
    ),
    gainedList(table, hero.gained),
    hero.warnings.map((/** @type {string} */ warning) => h("p.notice", warning)),
  ];

  const pages = [
    menu("ancestry", "Where do you come from?"),
    menu("background", "What did you do before?"),
    menu("class", "How do you face danger?"),
    numbers,
    equipment,
    summary,
  ];
  const closeGuide = openDialog(
    "Create a hero",
    (close) => {
      const { step } = steps;
      // A guide that is closed, or a page that is reloaded, loses no choice.
      if (!made) remember(key, { draft, named }, "sessionStorage");
      const state = preview(draft, () => table.query("hero.preview", draft));
      async function next() {
        if (STEPS[step] === "Stats" && draft.skills && sum(draft.skills) < menus.skill_points)
          throw new Refusal("bad_request", "Spend all your skill points first.");
        if (step < STEPS.length - 1) return steps.next();
        const { choices } = await table.query("hero.preview", draft);
        const { creature, warnings } = await table.send("hero.create", {
          ...draft,
          ...named,
          picks: settledPicks(choices),
        });
        made = true;
        remember(key, null, "sessionStorage");
        if (warnings.length) toast(warnings.join(" "));
        openSheet(creature);
        return close();
      }
      return h(
        "form.stack.wizard",
        { onsubmit: next },
        h(
          "ol.steps",
          STEPS.map((name, index) =>
            h(
              "li",
              { "aria-current": index === step ? "step" : null, class: { done: index < step } },
              h("span", name),
            ),
          ),
        ),
        h(
          ".stack.grow",
          { key: step, ref: (page) => page.closest(".dialog-body").scrollTo(0, 0) },
          loaded(state, pages[step]),
        ),
        h(
          ".dialog-actions",
          step > 0 && button("Back", steps.back),
          h(".grow"),
          h("button.primary", step < STEPS.length - 1 ? "Next" : "Create hero"),
        ),
      );
    },
    { wide: true, onclose: steps.end },
  );
}
