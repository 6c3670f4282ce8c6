/** The sheet pane: the part that heroes and monsters share, and picking a hero. */
import { avatar } from "../../components/avatar.js";
import {
  button,
  empty,
  findOffer,
  iconButton,
  menuButton,
  meter,
  offerButton,
  pips,
} from "../../components/controls.js";
import { badges } from "../../components/encounter/conditions.js";
import { adjustField, creatureMenu, healthBar, healthText } from "../../components/encounter/creature.js";
import { focus, openedCreature, ownCreatures } from "../../components/encounter/focus.js";
import { liveNumber } from "../../components/fields.js";
import { icon } from "../../components/icons.js";
import { openImport } from "../../components/importer.js";
import { takesEntries } from "../../components/library.js";
import { h } from "../../core/dom.js";
import { humanize } from "../../core/words.js";
import { addToSheet } from "./compendium.js";
import { openCreation } from "./creation.js";
import { heroBody, heroMenu } from "./hero-sheet.js";
import { monsterBody, monsterMenu } from "./monster-sheet.js";
import { resources } from "./resources.js";

/** @param {Table} table */
export function sheetPane(table) {
  const creature = openedCreature(table);
  if (!creature)
    return table.plays && !table.isGm
      ? heroPicker(table)
      : empty("person", "Pick a creature from the list or the map to see its sheet.");
  const sheet = table.view.sheets[creature.id];
  const mine = table.controls(creature.owner);
  const others =
    table.you.role === "player" ? ownCreatures(table).filter(({ id }) => id !== creature.id) : [];
  const claim = findOffer(creature, "creature.claim");
  return h(
    ".sheet.stack",
    {
      key: creature.id,
      "data-kind": creature.kind,
      ...(mine && takesEntries((entry) => addToSheet(table, creature, entry))),
    },
    (others.length > 0 || (table.you.role === "player" && creature.owner !== table.you.member)) &&
      h(
        ".row.wrap",
        others.length
          ? others.map((other) =>
              button([avatar(other), other.name], () => (focus.opened = other.id), { class: { chip: true } }),
            )
          : button("Back", () => (focus.opened = undefined), { icon: "back", small: true }),
      ),
    h(
      "header.row",
      creature.portrait ? h("img.portrait", { src: creature.portrait, alt: "" }) : avatar(creature),
      h(
        ".grow",
        h("h2", creature.name),
        h(
          "small",
          [creature.caption, creature.kind === "hero" && table.memberName(creature.owner)]
            .filter(Boolean)
            .join(" · "),
        ),
      ),
      mine &&
        sheet &&
        iconButton(
          sheet.locked ? "lock" : "unlock",
          sheet.locked ? "Locked: click to unlock" : "Lock the sheet",
          () => table.send("sheet.lock", { creature: creature.id, locked: !sheet.locked }),
          { "aria-pressed": sheet.locked },
        ),
      mine &&
        sheet &&
        menuButton("Sheet menu", () => [
          ...(creature.kind === "hero" ? heroMenu : monsterMenu)(table, creature),
          ...creatureMenu(table, [creature.id]).slice(1),
        ]),
    ),
    claim && offerButton(table, claim, { primary: true }),
    vitals(table, creature, sheet),
    (mine || creature.badges.length > 0) && badges(table, creature, mine),
    resources(table, creature),
    sheet && (creature.kind === "hero" ? heroBody : monsterBody)(table, creature, sheet),
  );
}

/** @param {Table} table @param {Creature} creature @param {Json | undefined} sheet */
function vitals(table, creature, sheet) {
  const mine = table.controls(creature.owner);
  /** @param {string} field @param {string} label */
  const number = (field, label) =>
    mine
      ? liveNumber(
          label,
          creature[field],
          (value) => table.send("creature.edit", { creature: creature.id, set: { [field]: value } }),
          { min: 0 },
        )
      : h("b", creature[field]);
  if (creature.hp === undefined) return h(".vitals", h("span", healthText(creature)), healthBar(creature));
  /** @param {string} label @param {Child} value @param {string} [tip] */
  const tile = (label, value, tip) => h(".tile", { "data-tip": tip }, h("small", label), h("strong", value));
  const { pips: actions, hit_dice: hitDice, last_stand: lastStand } = creature;
  return [
    h(
      ".vitals",
      h(
        ".row",
        icon("heart"),
        number("hp", "Hit points"),
        h("span.grow.muted", `/ ${creature.max_hp}`),
        (mine || creature.temp_hp > 0) && [h("small", "Temp"), number("temp_hp", "Temporary hit points")],
        mine && adjustField(table, [creature.id], creature.name),
      ),
      healthBar(creature),
      creature.max_mana > 0 && [
        h(".row", icon("spark"), number("mana", "Mana"), h("span.muted", `/ ${creature.max_mana} mana`)),
        meter(creature.mana, creature.max_mana, "mana"),
      ],
      creature.max_wounds > 0 && wounds(table, creature),
    ),
    h(
      ".tiles",
      tile(
        "Armor",
        typeof creature.armor === "string" ? humanize(creature.armor) : creature.armor,
        sheet?.armor_text,
      ),
      tile("Speed", creature.speed, sheet?.movement_text),
      hitDice &&
        tile("Hit dice", `${hitDice.left}d${hitDice.sides}`, `${hitDice.left} of ${hitDice.max} left`),
      lastStand && tile("Last Stand", `${lastStand.left}/${lastStand.max}`),
      actions && tile("Actions", pips("Actions", actions.left, actions.max)),
    ),
  ];
}

/** A click on the last filled box empties it. @param {Table} table @param {Creature} creature */
function wounds(table, { id, owner, wounds: taken, max_wounds }) {
  return h(
    ".row.wounds",
    { role: "group", "aria-label": "Wounds" },
    icon("skull"),
    h("span.grow.muted", `${taken} of ${max_wounds} Wounds`),
    Array.from({ length: Math.min(max_wounds, 12) }, (_, index) =>
      h("button", {
        "aria-label": `Wound ${index + 1}`,
        "aria-pressed": index < taken,
        disabled: !table.controls(owner),
        onclick: () =>
          table.send("creature.edit", {
            creature: id,
            set: { wounds: index + 1 === taken ? index : index + 1 },
          }),
      }),
    ),
  );
}

/** @param {Table} table */
function heroPicker(table) {
  const free = table.all("creatures").flatMap((hero) => (findOffer(hero, "creature.claim") ? [hero] : []));
  return h(
    ".stack.padded",
    h("h2", free.length ? "Pick your hero" : "You need a hero"),
    free.map((hero) =>
      h(
        "button.hero-choice",
        { key: hero.id, onclick: () => table.send("creature.claim", { creature: hero.id }) },
        avatar(hero),
        h(
          "span.grow",
          h("strong", hero.name),
          h("small", hero.caption),
          h(
            "small",
            `${hero.max_hp} HP · Armor ${hero.armor}${hero.max_mana ? ` · ${hero.max_mana} mana` : ""}`,
          ),
        ),
        icon("forward"),
      ),
    ),
    h(
      "p.muted",
      free.length ? "Or bring your own." : "Build one step by step, or bring one from another table.",
    ),
    h(
      ".row.wrap",
      button("Create a hero", () => openCreation(table), { icon: "plus", primary: !free.length }),
      button("Import a hero", () => openImport(table), { icon: "upload" }),
    ),
  );
}
