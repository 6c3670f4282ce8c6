/** A hero on paper, with whole rules on as many pages as they need. */
import { h } from "../../core/dom.js";
import { humanize, signed } from "../../core/words.js";
import { button } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialogs.js";
import { richText } from "../../table/rich-text.js";
import { extrasOf, featuresOf } from "./features.js";
import { defenses } from "./monster-sheet.js";

const FLAVOUR = ["class", "subclass"];
/** A longer text may run on into the next column, where keeping it whole would leave a hole. */
const KEPT_WHOLE = 700;
const HEADING = /^<p><strong>([^<]*)<\/strong>\s*<\/p>/;
const REACTIONS = [
  ["Defend", "Take your Armor off the damage of one attack."],
  ["Interpose", "Take an attack in the place of an ally within 2 spaces."],
  ["Help", "Give an ally advantage on a roll."],
  ["Opportunity attack", "Make a melee attack, with disadvantage, on a foe that leaves your reach."],
];

/** @param {Table} table @param {Creature} hero */
export function openPrint(table, hero) {
  const sheet = table.view.sheets[hero.id];
  const features = featuresOf(table, hero);
  openDialog(
    "Print",
    () => [
      h(
        ".paper.own-scheme",
        h(
          ".row",
          hero.portrait && h("img.portrait", { src: hero.portrait, alt: "" }),
          h(
            "div",
            h("h2", hero.name),
            h("p", [sheet.caption, sheet.subclass, sheet.background].filter(Boolean).join(" · ")),
          ),
        ),
        numbers(hero, sheet),
        facts(hero, sheet),
        h(".paper-columns", sections(table, sheet, features, extrasOf(table, hero))),
      ),
      h(
        ".dialog-actions",
        h("small.grow", "For a file, choose “Save as PDF” as the printer."),
        button("Print", () => print(), { primary: true, icon: "print" }),
      ),
    ],
    { wide: true },
  );
}

/** @param {Json} test */
const bonus = ({ bonus, advantage }) =>
  signed(bonus) + (advantage > 0 ? "▲" : "▼").repeat(Math.abs(advantage));

/** @param {Creature} hero @param {Json} sheet */
function numbers(hero, sheet) {
  /** @type {Record<string, Json[]>} */
  const { stats, saves, skills } = sheet;
  /** @param {[string, Child][]} pairs */
  const tiles = (pairs) =>
    h(
      ".tiles",
      pairs.map(([label, value]) => h(".tile", h("small", label), h("strong", value))),
    );
  return [
    tiles([
      ["HP", `___ / ${hero.max_hp}`],
      ["Mana", hero.max_mana ? `___ / ${hero.max_mana}` : "–"],
      ["Wounds", `___ / ${hero.max_wounds}`],
      ["Hit dice", `___ / ${hero.hit_dice.max}d${hero.hit_dice.sides}`],
    ]),
    tiles([
      ["Armor", hero.armor],
      ["Speed", hero.speed],
      ["Initiative", bonus(sheet.initiative)],
      ["Save DC", sheet.save_dc],
    ]),
    tiles(
      stats.map(({ name, value, key }, index) => [
        `${name}${key ? " ★" : ""} · save ${bonus(saves[index])}`,
        signed(value),
      ]),
    ),
    h(
      ".paper-skills",
      skills.map((skill) => h("p", `${skill.name} `, h("strong", bonus(skill)))),
    ),
    h("small", "★ key stat · ▲ advantage · ▼ disadvantage"),
  ];
}

/** @param {Creature} hero @param {Json} sheet */
function facts(hero, sheet) {
  /** @type {{pools?: Json[], counters?: Json[], [more: string]: any}} */
  const { pools = [], counters = [] } = hero;
  const lines = [
    ...[...pools, ...counters].map(({ name, max, sides }) => [
      name,
      `___ / ${max}${sides ? `d${sides}` : ""}`,
    ]),
    ["Size", humanize(sheet.size_category)],
    ["Movement", sheet.movement_text],
    ["Languages", sheet.languages.join(", ")],
    ["Armor", sheet.proficiencies.armor.join(", ")],
    ["Weapons", sheet.proficiencies.weapons.join(", ")],
  ];
  return [
    h(
      ".paper-facts",
      lines.map(([label, value]) => value && h("p", h("strong", label), ` ${value}`)),
    ),
    defenses(sheet),
  ];
}

/** @param {Table} table @param {Json} sheet @param {Entity[]} features @param {Entity[]} extras */
function sections(table, sheet, features, extras) {
  /** @param {string} title @param {Entity[]} list */
  const section = (title, list) => list.length > 0 && [h("h3", title), list.map((one) => rules(table, one))];
  const spells = features.filter(({ spell }) => spell);
  const tiers = [...new Set(spells.map(({ spell }) => spell.tier))].sort((a, b) => a - b);
  const coins = Object.entries(sheet.coins).map(([coin, amount]) => `${amount} ${coin}`);
  // A further action that has no words of its own carries those of its feature, which are printed there.
  const told = new Set(features.map(({ description }) => description));
  return [
    section(
      "Actions",
      extras
        .map((one) => (told.has(one.description) ? { ...one, description: "", rules: [] } : one))
        .filter(({ description, summary }) => description || summary),
    ),
    h("h3", "Reactions, each once a round for 1 action"),
    REACTIONS.map(([name, text]) => h("p.paper-entry", h("strong", name), ` ${text}`)),
    section(
      "Features",
      features.filter(({ item, spell, kind }) => !item && !spell && !FLAVOUR.includes(kind)),
    ),
    tiers.map((tier) =>
      section(
        tier ? `Tier ${tier} spells` : "Cantrips",
        spells.filter(({ spell }) => spell.tier === tier),
      ),
    ),
    h("h3", `Gear, ${sheet.slots.used} of ${sheet.slots.max} slots`),
    h("p.paper-entry", coins.join(", ")),
    features.filter(({ item }) => item).map((one) => rules(table, one)),
    sheet.notes && [h("h3", "Notes"), h("p.typed", sheet.notes)],
  ];
}

/** All that a player may read of it. @param {Table} table @param {Entity} feature */
function rules(table, feature) {
  const { name, quantity, description, spell, item } = feature;
  const line = [
    feature.equipped && "Equipped",
    (spell || item) && feature.caption,
    feature.cost,
    feature.reach,
    feature.summary,
    feature.cost.startsWith("Reaction") && feature.trigger,
    feature.duration,
  ];
  // Homebrew may have blocks or upcasts that no text describes.
  const blocks = description ? [] : (feature.rules ?? []);
  const upcasts = /upcast|extra mana|higher levels/i.test(description)
    ? []
    : (spell?.upcasts?.filter(Boolean) ?? []);
  /** @param {string} heading @param {string} text */
  const unlessName = (heading, text) => (text.trim() === name ? "" : heading);
  return h(
    ".paper-entry",
    { class: { whole: description.length < KEPT_WHOLE } },
    h(
      "p.paper-name",
      h("strong", name, quantity > 1 && ` ×${quantity}`),
      " ",
      h("em", line.filter(Boolean).join(" · ")),
    ),
    richText(table, description.replace(/<span [^>]*>/g, "<span>").replace(HEADING, unlessName)),
    blocks.map((/** @type {Json} */ { title, text, printed = text }) =>
      h("p", title, printed && `: ${printed}`),
    ),
    upcasts.length > 0 && h("p", `For each extra mana: ${upcasts.join(", or ")}.`),
  );
}
