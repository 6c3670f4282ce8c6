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

/** @param {Table} table @param {Creature} creature @param {Json} action Its `id` and `name` at least.
 * @param {Json} [offered] The arguments of the card's offer that it follows. */
export function openActivation(table, creature, action, offered = {}) {
  /** What the server is asked. @type {Json & {targets: string[], bonuses: string[]}} */
  const setup = {
    creature: creature.id,
    action: action.id,
    targets: offered.targets ?? [],
    advantage: 0,
    modifier: "",
    bonuses: [],
    spend: {},
    amounts: {},
    granted_by: offered.granted_by,
    answers: offered.answers,
    opportunity: offered.opportunity ?? false,
  };
  const real = { faces: "" };
  let chosenByHand = false;
  const preview = resource();
  let warned = false;
  let aimed = false;

  /** The first answer says what the action can target, and the targets bear on the next. @returns {Promise<Json>} */
  async function ask() {
    const shown = await table.query("action.preview", setup).catch(withoutBonuses);
    if (!aimed && !setup.targets.length) {
      aimed = true;
      setup.targets = fittingTargets(table, creature, shown);
      if (setup.targets.length) return ask();
    }
    aimed = true;
    if (!chosenByHand) setup.advantage = shown.suggested.advantage;
    return shown;
  }

  /** A ticked bonus may not fit a new target. @param {unknown} refusal */
  function withoutBonuses(refusal) {
    if (!setup.bonuses.length || /** @type {Json} */ (refusal).code !== "not_found") throw refusal;
    setup.bonuses = [];
    return table.query("action.preview", setup);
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
        shown.hints.map((/** @type {string} */ hint) => h("p.notice", hint)),
        shown.amount && amountRow(shown.amount, setup, action.id),
        shown.check?.skills.length > 0 && skillChoice(shown.check, setup),
        (roll?.dice.length > 0 || shown.check) &&
          advantageSlider(setup.advantage, (advantage) => {
            setup.advantage = advantage;
            chosenByHand = true;
          }),
        suggested.reasons.map((/** @type {Json} */ { text, advantage }) =>
          h("small", `${text} (${signed(advantage)})`),
        ),
        upcast && upcasting(upcast, setup),
        bonusChoices(shown.bonuses, setup),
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
  const rolls = action.summary === undefined ? offered.opportunity : /\dd\d/.test(action.summary);
  openForm(`${creature.name}: ${action.name}`, rolls ? "Roll" : "Use", draw, use);
}

/** @param {Json} amount @param {Json} setup @param {string} id The action or bonus that it is for. */
const amountRow = ({ name, max, value }, setup, id) =>
  h(
    ".row",
    h("span.grow", name),
    max > 10 &&
      h("input", {
        type: "range",
        min: 1,
        max,
        value,
        "aria-label": `${name}, roughly`,
        onchange: (_, range) => (setup.amounts[id] = Number(range.value)),
      }),
    stepper(name, setup.amounts[id] ?? value, (chosen) => (setup.amounts[id] = chosen), { min: 1, max }),
  );

/** @param {Json} check @param {Json} setup */
function skillChoice({ skill, skills }, setup) {
  setup.skill ||= skill;
  return selectField("Skill", setup, "skill", skills);
}

/** Those that the hero cannot pay for stay within reach, folded away. @param {Json[]} bonuses @param {Json} setup */
function bonusChoices(bonuses, setup) {
  /** @param {Json} bonus */
  function choice({ id, name, text, suggested: fits, group, amount }) {
    const on = setup.bonuses.includes(id);
    const rivals = bonuses.filter((other) => group && other.group === group && other.id !== id);
    const others = setup.bonuses.filter(
      (/** @type {string} */ held) => !rivals.some((one) => one.id === held),
    );
    return h(
      ".stack",
      { key: id },
      checkField(name, { on }, "on", {
        hint: text + (fits ? " · it applies to this target" : ""),
        onchange: () => (setup.bonuses = toggled(others, id)),
      }),
      on && amount && amountRow(amount, setup, id),
    );
  }
  const beyond = bonuses.filter(({ id, lacking }) => lacking && !setup.bonuses.includes(id));
  return [
    bonuses.filter((bonus) => !beyond.includes(bonus)).map(choice),
    beyond.length > 0 &&
      h("details", h("summary", `Used up for now (${beyond.length})`), h(".stack.fold", beyond.map(choice))),
  ];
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
function upcasting({ min, max, mana, choices, by_hand: byHand }, setup) {
  setup.upcast_choice ??= 0;
  return [
    h(
      ".row",
      h(
        ".grow",
        h("strong", "Upcast"),
        choices.length === 1 && choices[0] && h("small", `Each extra mana: ${choices[0]}`),
      ),
      max > min && stepper("Mana", mana, (value) => (setup.mana = value), { min, max, text: `${mana} mana` }),
    ),
    byHand && h("small", `By hand, for each extra mana: ${byHand}.`),
    choices.length > 1 &&
      (mana > min || min === max) &&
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
