/** The top of a creature's sheet, and the way a player gets one. */
import { h } from "../../core/dom.js";
import { t } from "../../core/words.js";
import { avatar } from "../../ui/avatar.js";
import { button, findOffer, offerButton } from "../../ui/controls.js";
import { amountField } from "../../ui/fields.js";
import { icon } from "../../ui/icons.js";
import { openImport } from "../importer.js";
import { adjustField, healthBar, healthText } from "./creature-parts.js";
import { focus, ownCreatures } from "./selection.js";

/** Name and art, with a way to a player's other creatures. @param {Table} table @param {Creature} creature @param {Child} buttons */
export function sheetHeader(table, creature, buttons) {
  const player = table.you.role === "player";
  const others = player ? ownCreatures(table).filter(({ id }) => id !== creature.id) : [];
  const claim = findOffer(creature, "creature.claim");
  return [
    others.length > 0
      ? h(
          ".row.wrap",
          others.map((other) =>
            button([avatar(other), other.name], () => (focus.opened = other.id), { class: { chip: true } }),
          ),
        )
      : player &&
        creature.owner !== table.you.member &&
        h(
          ".row",
          button(t("Back"), () => (focus.opened = undefined), { icon: "back", small: true }),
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
      buttons,
    ),
    claim && offerButton(table, claim, { primary: true }),
  ];
}

/** One of a creature's numbers, which whoever plays it can type over. @param {Table} table @param {Creature} creature @param {string} field @param {string} label */
export function creatureNumber(table, creature, field, label, readonly = false) {
  if (!table.controls(creature.owner)) return h("b", creature[field]);
  const hp = field === "hp";
  /** A change of hit points is damage or healing, with all that follows from it. @param {number} value @param {number} [change] */
  const save = (value, change) =>
    hp && change
      ? table.send("creature.adjust", { creatures: [creature.id], change })
      : table.send("creature.edit", { creature: creature.id, set: { [field]: value } });
  return amountField(label, creature[field], save, { floor: hp, max: creature[`max_${field}`], readonly });
}

/** @param {Table} table @param {Creature} creature @param {Child} [more] Beside the numbers. */
export function hitPoints(table, creature, more, readonly = false) {
  if (creature.hp === undefined) return [h("span", healthText(creature)), healthBar(creature)];
  return [
    h(
      ".row",
      icon("heart"),
      creatureNumber(table, creature, "hp", t("Hit points"), readonly),
      h("span.grow.muted", `/ ${creature.max_hp}`),
      more,
      table.controls(creature.owner) && !readonly && adjustField(table, [creature.id], creature.name),
    ),
    healthBar(creature),
  ];
}

/** @param {string} label @param {Child} value @param {string} [tip] */
export const tile = (label, value, tip) =>
  h(".tile", { "data-tip": tip }, h("small", label), h("strong", value));

/** @param {Table} table @param {() => unknown} create @param {(hero: Creature) => string} numbers @param {Child} [quicker] Ways to get one at once. */
export function heroPicker(table, create, numbers, quicker) {
  const free = table.all("creatures").filter((hero) => findOffer(hero, "creature.claim"));
  return h(
    ".stack.padded",
    h("h2", free.length ? t("Pick your hero") : t("You need a hero")),
    free.map((hero) =>
      h(
        "button.hero-choice",
        { key: hero.id, onclick: () => table.send("creature.claim", { creature: hero.id }) },
        avatar(hero),
        h("span.grow", h("strong", hero.name), h("small", hero.caption), h("small", numbers(hero))),
        icon("forward"),
      ),
    ),
    h(
      "p.muted",
      free.length
        ? t("Or bring your own.")
        : table.client.imports
          ? t("Make one here, or bring one as a file.")
          : t("Make one here."),
    ),
    h(
      ".row.wrap",
      quicker,
      button(t("Create a hero"), create, { icon: "plus", primary: !free.length && !quicker }),
      table.client.imports && button(t("Import a hero"), () => openImport(table), { icon: "upload" }),
    ),
  );
}
