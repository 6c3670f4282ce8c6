/** The dialog before a roll. The server previews every change, so what it shows is what will be rolled. */
import { h } from "../../core/dom.js";
import { resource } from "../../core/resource.js";
import { signed } from "../../core/words.js";
import { button, chip, loaded, stepper, toggled, spliced } from "../../ui/controls.js";
import { openForm, openMenu } from "../../ui/dialogs.js";
import { dieView } from "../../ui/dice.js";
import {
  checkField,
  facesField,
  field,
  numberField,
  selectField,
  textField,
  typedFaces,
} from "../../ui/fields.js";
import { showPane } from "../../ui/workspace.js";
import { targetPicker } from "../../table/creatures/creature-parts.js";
import { richText } from "../../table/rich-text.js";
import { fittingTargets, onTheSide } from "./targets.js";

export const DIE_SIZES = [4, 6, 8, 10, 12, 20];

/** @param {number} level */
export const advantageText = (level) =>
  level ? `${level > 0 ? "Advantage" : "Disadvantage"} ${Math.abs(level)}` : "Straight roll";

/** @param {number} level @param {(level: number) => unknown} change */
function advantageSlider(level, change) {
  return h(
    ".advantage",
    field(
      advantageText(level),
      h("input", {
        type: "range",
        min: -6,
        max: 6,
        value: level,
        "aria-label": "Advantage",
        "aria-valuetext": advantageText(level),
        oninput: (_, range) => change(Number(range.value)),
      }),
    ),
    stepper("Roll mode", level, change, { min: -6, max: 6, text: signed(level) }),
  );
}

/** @param {Table} table @param {Creature} creature @param {Entity} action @param {string} [grantedBy] The card that offers it. */
export function openActivation(table, creature, action, grantedBy) {
  /** What the server is asked. @type {Json & {targets: string[], bonuses: string[]}} */
  const setup = {
    creature: creature.id,
    action: action.id,
    targets: [],
    advantage: 0,
    modifier: "",
    bonuses: [],
    spend: {},
    granted_by: grantedBy,
  };
  const real = { faces: "" };
  let chosenByHand = false;
  const preview = resource();
  let warned = false;
  let aimed = false;

  /** The first answer says what the action can target, and the targets bear on the next. @returns {Promise<Json>} */
  async function ask() {
    const shown = await table.query("action.preview", setup);
    if (!aimed) {
      aimed = true;
      setup.targets = fittingTargets(table, creature, shown);
      if (setup.targets.length) return ask();
    }
    if (!chosenByHand) setup.advantage = shown.suggested.advantage;
    return shown;
  }

  function draw() {
    setup.targets = setup.targets.filter((id) => table.view.creatures[id]);
    const state = preview([setup, table.view.table.combat], ask);
    return loaded(state, (shown) => {
      const { roll, aim, upcast, suggested } = shown;
      warned = shown.warnings.length > 0;
      return [
        h(
          "p.muted",
          [shown.cost, shown.reach, ...(roll ? shown.effects.slice(1) : shown.effects)]
            .filter(Boolean)
            .join(" · "),
        ),
        richText(table, shown.description),
        roll && rollPreview(roll, setup),
        aim &&
          targetPicker(table, setup, (other) => other.id !== creature.id && onTheSide(creature, aim)(other)),
        roll &&
          advantageSlider(setup.advantage, (advantage) => {
            setup.advantage = advantage;
            chosenByHand = true;
          }),
        suggested.reasons.map((/** @type {Json} */ { text, advantage }) =>
          h("small", `${text} (${signed(advantage)})`),
        ),
        upcast && upcasting(upcast, setup),
        shown.bonuses.map((/** @type {Json} */ { id, name, text, suggested: fits }) =>
          checkField(name, { on: setup.bonuses.includes(id) }, "on", {
            hint: text + (fits ? " · it applies to this target" : ""),
            onchange: () => (setup.bonuses = toggled(setup.bonuses, id)),
          }),
        ),
        shown.pools.map((/** @type {any} */ pool) =>
          poolPicker(pool, setup.spend[pool.id] ?? pool.chosen, (places) => (setup.spend[pool.id] = places)),
        ),
        shown.notes.length > 0 && h("small", shown.notes.join(" · ")),
        roll &&
          h(
            "details",
            h("summary", "Modifiers and real dice"),
            h(
              ".stack.fold",
              h(
                ".form-grid",
                textField("Situational modifier", setup, "modifier", { placeholder: "+2 or 1d4" }),
                numberField("Primary die modifier", setup, "primary_modifier", { placeholder: "0" }),
              ),
              shown.can_opportunity &&
                checkField("Opportunity attack", setup, "opportunity", {
                  hint: "A reaction, with disadvantage.",
                }),
              facesField(table, real),
            ),
          ),
        warned &&
          h(
            "p.notice",
            { role: "status", class: { danger: shown.refused } },
            shown.warnings.join(" "),
            shown.refused ? " This table does not allow it." : " You can go ahead anyway.",
          ),
      ];
    });
  }

  async function use() {
    if (!aimed) await ask();
    await table.send("action.use", { ...setup, confirm: warned, ...typedFaces(real.faces) });
    showPane("cards");
  }
  openForm(`${creature.name}: ${action.name}`, /\dd\d/.test(action.summary) ? "Roll" : "Use", draw, use);
}

/** @param {Json} roll @param {Json} setup */
function rollPreview(roll, setup) {
  /** @type {number[]} */
  const dice = roll.dice;
  const certain = roll.hit === 1 && !roll.crit;
  /** @param {number} share */
  const percent = (share) => `${Math.round(100 * share)}%`;
  /** @param {number} index @returns {MenuItems} */
  const changes = (index) => [
    ...DIE_SIZES.map(
      (sides) =>
        sides !== dice[index] && {
          label: `${index < dice.length ? "Make it" : "Add"} a d${sides}`,
          run: () => (setup.dice = spliced(dice, index, sides)),
        },
    ),
    index < dice.length &&
      dice.length > 1 && {
        label: "Remove",
        danger: true,
        run: () => (setup.dice = spliced(dice, index)),
      },
  ];
  return h(
    ".roll-preview",
    h(
      ".row.wrap",
      h("strong.grow", { "aria-live": "polite" }, `${roll.formula} ${roll.damage_type}`),
      roll.vicious && h("span.tag", "Vicious"),
    ),
    roll.dice_editable &&
      h(
        ".dice",
        dice.map((sides, index) =>
          h(
            "button.die",
            {
              type: "button",
              "data-sides": sides,
              class: { primary: index === 0 && roll.hit !== null && !certain },
              "aria-label": `Change die ${index + 1}, a d${sides}`,
              onclick: (_, anchor) => openMenu(anchor, changes(index)),
            },
            `d${sides}`,
          ),
        ),
        button("Add a die", (_, anchor) => openMenu(anchor, changes(dice.length)), {
          small: true,
          icon: "plus",
        }),
      ),
    h(
      "small",
      [
        roll.hit !== null && (certain ? "Neither misses nor crits" : `${percent(roll.hit)} to hit`),
        roll.crit > 0 && `${percent(roll.crit)} to crit`,
        `${Math.round(10 * roll.average) / 10} on average`,
      ]
        .filter(Boolean)
        .join(" · "),
    ),
  );
}

/** @param {Json} upcast @param {Json} setup */
function upcasting({ min, max, mana, choices }, setup) {
  setup.upcast_choice ??= 0;
  return [
    h(
      ".row",
      h(".grow", h("strong", "Upcast"), choices.length === 1 && h("small", `Each extra mana: ${choices[0]}`)),
      stepper("Mana", mana, (value) => (setup.mana = value), { min, max, text: `${mana} mana` }),
    ),
    choices.length > 1 &&
      mana > min &&
      selectField(
        "Each extra mana",
        setup,
        "upcast_choice",
        choices.map((/** @type {string} */ label, /** @type {number} */ index) => [index, label]),
      ),
  ];
}

/** @param {{name: string, sides: number, faces: (number | null)[]}} pool @param {number[]} chosen @param {(places: number[]) => unknown} choose */
export function poolPicker({ name, sides, faces }, chosen, choose) {
  return h(
    "fieldset",
    h("legend", `Spend ${name}`),
    h(
      ".dice",
      faces.map((face, place) => {
        const toggle = () => choose(toggled(chosen, place));
        return face === null
          ? chip(`d${sides}`, chosen.includes(place), toggle)
          : dieView(
              { sides, face, primary: chosen.includes(place) },
              {
                onclick: toggle,
                "aria-pressed": chosen.includes(place),
                "aria-label": `${name}: ${face}`,
                "data-tip": null,
              },
            );
      }),
    ),
  );
}

/** @param {Table} table @param {Creature[]} minions */
export function openBatch(table, minions) {
  const actions = minions[0].actions ?? [];
  const setup = {
    creatures: minions.map(({ id }) => id),
    action: actions[0]?.id,
    targets: fittingTargets(table, minions[0], { aim: "foes", max_targets: 1 }),
    advantage: 0,
    confirm: true,
  };
  openForm(
    `${minions.length} minions attack as one`,
    "Roll",
    () => [
      h("p.muted", "Each rolls, and the hits add up to a single blow."),
      actions.length > 1 &&
        selectField(
          "Attack",
          setup,
          "action",
          actions.map(({ id, name }) => [id, name]),
        ),
      targetPicker(table, setup, onTheSide(minions[0], "foes")),
      advantageSlider(setup.advantage, (advantage) => (setup.advantage = advantage)),
    ],
    () => table.send("action.batch", setup).then(() => showPane("cards")),
  );
}
