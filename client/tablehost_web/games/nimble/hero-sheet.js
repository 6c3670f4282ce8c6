/** The lower part of a hero's sheet, in tabs. */
import { h } from "../../core/dom.js";
import { download } from "../../core/files.js";
import { humanize } from "../../core/words.js";
import { savedText } from "../../ui/autosave.js";
import { button, findOffer, segmented } from "../../ui/controls.js";
import { confirmed, openForm } from "../../ui/dialogs.js";
import { numberField, textField } from "../../ui/fields.js";
import { rollingOffer } from "../../table/cards.js";
import { stillPlayed } from "../../table/creatures/selection.js";
import { rollOptions, skills, statsAndSaves } from "./checks.js";
import { openPicker } from "./compendium-picker.js";
import { openCreation } from "./creation.js";
import { newOwnedFeature } from "./feature-form.js";
import { extrasOf, featureList, featuresOf, mayEdit } from "./features.js";
import { listField, sheetChanges } from "./form-parts.js";
import { inventory } from "./inventory.js";
import { missedLevels, openLevelUp } from "./level-up.js";
import { defenses } from "./monster-sheet.js";
import { openPrint } from "./print.js";
import { reactionButtons } from "./reactions.js";
import { openRest } from "./rest.js";

let tab = "actions";

/** @param {Table} table @param {Creature} hero @returns {MenuItems} */
export function heroMenu(table, hero) {
  const sheet = table.view.sheets[hero.id];
  const [up, down] = ["hero.level_up", "hero.level_down"].map(
    (name) => !sheet.locked && findOffer(sheet, name),
  );
  return [
    up && { label: "Level up", icon: "up", run: () => openLevelUp(table, hero, up) },
    down && {
      label: "Undo the last level",
      icon: "undo",
      run: async () =>
        (await confirmed(
          `Back to level ${hero.level - 1}?`,
          "All that this level brought is taken off the sheet.",
          "Undo level",
        )) && table.accept(down),
    },
    { label: "Rest", icon: "moon", run: () => openRest(table, hero) },
    mayEdit(table, hero) && { label: "Edit numbers", icon: "edit", run: () => editHero(table, hero, sheet) },
    { label: "Print", icon: "print", run: () => openPrint(table, hero) },
    { label: "Export", icon: "download", run: () => download(table, { entity: hero.id }) },
    !table.isGm && { label: "Create another hero", icon: "plus", run: () => openCreation(table) },
  ];
}

/** @param {Table} table @param {Creature} hero @param {Json} sheet */
export function heroBody(table, hero, sheet) {
  const features = featuresOf(table, hero);
  const spells = features.filter(({ spell }) => spell);
  /** @param {string} label @param {string} kinds */
  const add = (label, kinds) =>
    mayEdit(table, hero) &&
    h(
      ".row.wrap",
      button(label, () => openPicker(table, hero, kinds), { icon: "plus", small: true }),
      button("Make one up", () => newOwnedFeature(table, hero, kinds.split(",")[0]), { small: true }),
    );
  /** @type {Record<string, () => Child>} */
  const tabs = {
    actions: () => actions(table, hero, sheet, features),
    skills: () => [
      statsAndSaves(table, hero, sheet),
      skills(table, hero, sheet),
      table.controls(hero.owner) && rollOptions(table),
    ],
    spells: () => [
      !spells.length && h("p.muted", "No spells known."),
      [...new Set(spells.map(({ spell }) => spell.tier))].sort().map((tier) =>
        h(
          "div",
          h("p.eyebrow", tier ? `Tier ${tier}` : "Cantrips"),
          featureList(
            table,
            hero,
            spells.filter(({ spell }) => spell.tier === tier),
          ),
        ),
      ),
      add("Add a spell", "spell"),
    ],
    gear: () =>
      inventory(
        table,
        hero,
        sheet,
        features.filter(({ item }) => item),
      ),
    about: () => [
      featureList(
        table,
        hero,
        features.filter(({ item, spell }) => !item && !spell),
      ),
      add("Add a feature", "feature,boon"),
      about(table, hero, sheet),
    ],
  };
  return [
    missedLevels(table, hero, sheet),
    segmented(
      "Part of the sheet",
      Object.keys(tabs).map((name) => [name, humanize(name)]),
      tab,
      (chosen) => (tab = chosen),
    ),
    h(".stack", { key: tab }, tabs[tab]()),
  ];
}

/** @param {Table} table @param {Creature} hero @param {Json} sheet @param {Entity[]} features */
function actions(table, hero, sheet, features) {
  const extras = extrasOf(table, hero);
  const ready = [...features, ...extras].filter(
    ({ usable, spell, item, equipped, summary, rules }) =>
      usable && (spell ? summary || rules : !item || equipped || item.type === "consumable"),
  );
  const [initiative, up] = [findOffer(hero, "initiative.roll"), findOffer(sheet, "hero.level_up")];
  /** @param {Entity} feature */
  function rank({ id, item, spell, summary, cost, offered, set_aside: aside }) {
    if (aside || (offered && !spell)) return 7;
    if (id.startsWith("basic.")) return summary && !ready.some((other) => other.spell) ? 2 : 6;
    if (item) return item.type === "weapon" ? 0 : 5;
    return spell ? 4 : summary ? 1 : cost ? 3 : 5;
  }
  return [
    ready.length
      ? featureList(
          table,
          hero,
          [...ready].sort((a, b) => rank(a) - rank(b)),
        )
      : h("p.muted", "Nothing to use yet. Equip a weapon under Gear."),
    table.controls(hero.owner) &&
      h(
        ".row.wrap",
        initiative && rollingOffer(table, initiative, { small: true, icon: "dice" }),
        reactionButtons(table, hero, ready),
        !hero.pips && [
          button("Rest", () => openRest(table, hero), { small: true, icon: "moon" }),
          up &&
            !sheet.locked &&
            button("Level up", () => openLevelUp(table, hero, up), { small: true, icon: "up" }),
        ],
      ),
  ];
}

/** @param {Table} table @param {Creature} hero @param {Json} sheet */
function about(table, hero, sheet) {
  const facts = {
    Subclass: sheet.subclass,
    Languages: sheet.languages.join(", "),
    Armor: sheet.proficiencies.armor.join(", "),
    Weapons: sheet.proficiencies.weapons.join(", "),
    "Save DC": sheet.save_dc,
    Movement: sheet.movement_text,
  };
  return [
    h(
      "dl.pairs",
      Object.entries(facts).map(([label, value]) => value && [h("dt", label), h("dd", value)]),
    ),
    defenses(sheet),
    table.controls(hero.owner) &&
      savedText({
        key: hero.id,
        label: "Notes",
        value: sheet.notes,
        save: (notes) => table.send("creature.edit", { creature: hero.id, set: { notes } }),
        props: {
          rows: 5,
          readonly: sheet.locked,
          placeholder: "Only this hero's player and the GM read these.",
        },
      }),
  ];
}

/** What the form edits, as it stands now. @param {Table} table @param {Creature} opened @returns {Json} */
function numbersOf(table, opened) {
  const [hero, sheet] = [stillPlayed(table, opened), table.view.sheets[opened.id]];
  /** @type {Record<string, Json[]>} */
  const { stats, skills: tests } = sheet;
  return {
    name: hero.name,
    max_hp: hero.max_hp,
    armor: hero.armor,
    speed: sheet.speed,
    hit_dice: hero.hit_dice.left,
    actions_left: hero.pips?.left,
    languages: sheet.languages,
    stats: Object.fromEntries(stats.map(({ id, base }) => [id, base])),
    skill_points: Object.fromEntries(tests.map(({ id, points }) => [id, points])),
  };
}

/** @param {Table} table @param {Creature} hero @param {Json} sheet */
function editHero(table, hero, sheet) {
  /** @type {Record<string, Json[]>} */
  const { stats, skills: tests } = sheet;
  const [opened, set] = [numbersOf(table, hero), numbersOf(table, hero)];
  async function save() {
    const changes = await sheetChanges(opened, set, numbersOf(table, hero), { max_hp: "Max HP" });
    if (Object.keys(changes).length) await table.send("creature.edit", { creature: hero.id, set: changes });
  }
  openForm(
    `Edit ${hero.name}`,
    "Save",
    () => [
      textField("Name", set, "name", { required: true }),
      h(
        ".form-grid.tight",
        numberField("Max HP", set, "max_hp", { required: true, min: 1 }),
        numberField("Armor", set, "armor"),
        numberField("Speed", set, "speed", { min: 0 }),
        numberField("Hit dice", set, "hit_dice", { min: 0 }),
        hero.pips && numberField("Actions", set, "actions_left", { min: 0 }),
      ),
      h(
        "fieldset",
        h("legend", "Stats"),
        h(
          ".form-grid.tight",
          stats.map(({ id, name }) => numberField(name, set.stats, id)),
        ),
      ),
      h(
        "fieldset",
        h("legend", "Skill points"),
        h(
          ".form-grid",
          tests.map(({ id, name }) => numberField(name, set.skill_points, id)),
        ),
      ),
      listField("Languages", set, "languages"),
    ],
    save,
    { wide: true },
  );
}
