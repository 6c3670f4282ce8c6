/** What a PC's choices add to their sheet: picks, levels, talents to call on, focus and penance. */
import { component, h } from "../../core/dom.js";
import { resource } from "../../core/resource.js";
import { say } from "../../core/words.js";
import { button, chip, loaded } from "../../ui/controls.js";
import { confirmed } from "../../ui/dialogs.js";
import { isDead, nextRoll, rollWith } from "./attacking.js";
import { openFirstLevel, openGuide, rollButtons } from "./creation.js";

/** @param {Table} table @param {Creature} pc */
const levelUp = (table, pc) =>
  pc.level
    ? table.send("hero.level_up", { creature: pc.id, choose: true, expect: pc.level })
    : openFirstLevel(table, pc);

/** What waits for the PC's player. @param {Table} table @param {Creature} pc */
export function waiting(table, pc) {
  if (isDead(pc))
    return (
      pc.owner === table.you.member &&
      h(
        ".box.stack.waiting",
        { key: "dead", ref: (box) => void box.scrollIntoView({ block: "nearest" }) },
        h("h3", `${pc.name} is dead. Who comes next?`),
        h(
          ".row.wrap",
          rollButtons(table),
          button("Choose for myself", () => openGuide(table)),
        ),
      )
    );
  const { picks, xp_needed: needed, cautions, focus, focus_due: due } = pc.character ?? {};
  const creature = pc.id;
  return [
    picks > 0
      ? picking({ table, pc })
      : needed &&
        pc.xp >= needed &&
        button(`Go up to level ${pc.level + 1}`, () => levelUp(table, pc), { primary: true }),
    focus &&
      h(
        ".notice.row.wrap",
        h("span.grow", `Focus: ${focus}`),
        button("Check focus", () => rollWith(table, "spell.focus", { creature }), { primary: due }),
        button("Let it end", () => table.send("spell.focus", { creature, end: true })),
      ),
    cautions?.map((/** @type {Message} */ words) => h("p.notice", say(words))),
  ];
}

const picking = component((/** @type {{table: Table, pc: Creature}} */ _) => {
  const asked = resource();
  return ({ table, pc }) => {
    const state = asked([pc.id, pc.character.picks, pc.abilities, pc.actions?.length, pc.description], () =>
      table.query("hero.options", { creature: pc.id }),
    );
    return h(
      ".box.stack.waiting",
      loaded(state, ({ prompt, options, expect }) => {
        /** @param {string} [pick] */
        const choose = (pick) => table.send("hero.choose", { creature: pc.id, pick, expect });
        return [
          h(
            ".row",
            h("h3.grow", prompt && say(prompt)),
            button("Roll the rest", () => choose(), { icon: "dice", small: true }),
          ),
          h(
            ".picks",
            options.map((/** @type {Json} */ { name, text }) =>
              h(
                "button",
                { key: `${expect}${name}`, onclick: () => choose(name) },
                h("strong", name),
                text && h("small", text),
              ),
            ),
          ),
        ];
      }),
    );
  };
});

/** Talents and magic gear that count only when the player says so. @param {Creature} pc */
export function situational(pc) {
  /** @type {string[][]} */
  const [names, on] = [pc.character?.situational ?? [], nextRoll.talents];
  /** @param {string} name */
  const toggle = (name) =>
    (nextRoll.talents = on.includes(name) ? on.filter((one) => one !== name) : [...on, name]);
  /** @param {string} name */
  const textOf = (name) =>
    pc.character.carried[name]?.text ??
    pc.abilities.find((/** @type {Json} */ one) => one.name === name)?.description;
  return (
    names.length > 0 &&
    h(
      ".row.wrap",
      h("small", "In the next roll"),
      names.map((name) =>
        chip(name, on.includes(name), () => toggle(name), { "data-tip": textOf(name) || undefined }),
      ),
    )
  );
}

/** @param {Table} table @param {Creature} pc */
export function powers(table, pc) {
  const creature = pc.id;
  return [
    pc.character?.powers.map((/** @type {Json} */ { name, left }) =>
      button(
        left ? `${name} (${left} left)` : name,
        () => rollWith(table, "talent.use", { creature, name }),
        {
          disabled: left === 0,
        },
      ),
    ),
    Object.entries(pc.character?.penance ?? {}).map(([name, gold]) => [
      button(`Penance for ${name}: ${gold} gp`, () => table.send("spell.penance", { creature, name })),
      table.isGm && button("By a deed", () => table.send("spell.penance", { creature, name, pay: false })),
    ]),
  ];
}

/** @param {Table} table @param {Creature} pc @returns {MenuItems} */
export function levelItems(table, pc) {
  async function levelDown() {
    const text = "Its hit points, talents and spells go, and its XP come back.";
    if (await confirmed(`Take back level ${pc.level}?`, text, "Take it back"))
      await table.send("hero.level_down", { creature: pc.id, expect: pc.level });
  }
  if (!pc.character)
    return [
      {
        label: "Work out the sheet by the rules",
        icon: "book",
        run: () => table.send("hero.convert", { creature: pc.id }),
      },
    ];
  return [
    table.isGm && pc.level < 10 && { label: "Grant a level", icon: "plus", run: () => levelUp(table, pc) },
    table.isGm && pc.level > 1 && { label: "Take back a level", icon: "undo", run: levelDown },
  ];
}
