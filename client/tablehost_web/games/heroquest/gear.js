/** Weapons, armour and items: what the hero has, and a list to add from. */
import { component, h } from "../../core/dom.js";
import { humanize, pageLanguage, t } from "../../core/words.js";
import { button, findOffer, menuButton, pips } from "../../ui/controls.js";
import { confirmed, openForm } from "../../ui/dialogs.js";
import { facesField, mayTypeDice, typedFaces } from "../../ui/fields.js";
import { ICONS, icon } from "../../ui/icons.js";
import { section, send, waitingFor, waitingMark } from "./pane-parts.js";

ICONS.potion = "M9 3h6M10 3v6a6.3 6.3 0 1 0 4 0V3M6 15h12";

/** @type {Json} */
const SLOTS = {
  weapons: { noun: t("Weapon"), icon: "sword", none: t("No weapon") },
  armor: { noun: t("Armor"), icon: "shield", none: t("No armor") },
  items: { noun: t("Item"), icon: "spark", none: t("The pouch is empty") },
};

/** @param {Table} table @param {Entity} hero */
export function belongings(table, hero) {
  const { gear, groups } = table.view.table.catalog;
  /** @param {string} slot @param {Entity[]} items */
  const list = (slot, items) =>
    h(
      "ul.hq-gear",
      items.map((item) => itemRow(table, hero, slot, item)),
    );
  /** @param {string} slot */
  const more = (slot) =>
    table.controls(hero.owner)
      ? adder({ table, hero, slot })
      : !hero[slot].length && h("p.muted", SLOTS[slot].none);
  return [
    section(
      t("Equipment"),
      ["weapons", "armor"].map((slot) => [list(slot, hero[slot]), more(slot)]),
    ),
    section(
      t("Items"),
      groups.map((/** @type {string} */ group) => {
        const items = hero.items.filter(
          (/** @type {Entity} */ { id, unknown }) =>
            ((!unknown && gear[id].group) || groups.at(-1)) === group,
        );
        return items.length > 0 && [h("h4.eyebrow", group), list("items", items)];
      }),
      more("items"),
    ),
  ];
}

/** @param {Table} table @param {Entity} hero @param {string} slot @param {Entity} item */
function itemRow(table, hero, slot, item) {
  const gear = item.unknown
    ? { name: humanize(item.id), text: t("Unknown; kept for the export") }
    : table.view.table.catalog.gear[item.id];
  /** @param {string} label @param {string} name @param {Json} args */
  const act =
    (label, name, args = {}) =>
    () =>
      send(table, hero, `${gear.name}: ${label}`, name, { item: item.id, ...args });
  const others = item.unknown ? [] : table.all("heroes").filter(({ id }) => id !== hero.id);
  return h(
    "li",
    { key: item.id, class: { spent: item.charges_left === 0 || item.quantity === 0 } },
    icon(gear.potion ? "potion" : SLOTS[slot].icon),
    h(
      ".grow",
      h(
        "strong",
        gear.name,
        gear.potion && h("span.hq-count", `× ${item.quantity}`),
        gear.charges && pips(t("Charges"), item.charges_left, gear.charges),
      ),
      h("small", gear.text, item.barred && [" · ", t("not meant for this class")]),
      waitingMark(-waitingUses(hero, item)),
    ),
    table.controls(hero.owner) && [
      useButton(table, hero, item),
      menuButton(t("More for {name}", { name: gear.name }), () => [
        gear.potion && { label: t("One more"), icon: "plus", run: act(t("one more"), "hero.equip") },
        ...others.map(({ id, name }) => ({
          label: t("Give to {name}", { name }),
          icon: "send",
          run: act(t("to {name}", { name }), "hero.give", { to: id }),
        })),
        {
          label: item.quantity > 1 ? t("Drop one") : t("Drop"),
          icon: "minus",
          danger: true,
          run: act(t("drop"), "hero.unequip"),
        },
      ]),
    ],
  );
}

/** @param {Entity} hero @param {Entity} item */
const waitingUses = (hero, item) =>
  waitingFor(hero, "hero.use").filter(({ args }) => args.item === item.id).length;

/** @param {Entity} hero */
const isUnhurt = (hero) =>
  hero.body >= hero.start.body &&
  hero.intelligence >= hero.start.intelligence &&
  !waitingFor(hero, "hero.body").length;

/** @param {Table} table @param {Entity} hero @param {Entity} item @param {Child} [text] */
export function useButton(table, hero, item, text) {
  const offer = findOffer(item, "hero.use");
  if (!offer) return null;
  const { name, kind } = table.view.table.catalog.gear[item.id];
  const label = `${name}: ${offer.label}`;
  /** @param {Json} faces */
  const use = (faces = {}) => send(table, hero, label, offer.name, { ...offer.args, ...faces });
  function askForDie() {
    const form = { faces: "" };
    openForm(
      name,
      t("Roll and drink"),
      () => [h("p", t("A die decides how many Body Points the potion heals.")), facesField(table, form)],
      () => use(typedFaces(form.faces)),
    );
  }
  const begin = () => (kind === "heal-potion" && mayTypeDice(table) ? askForDie() : use());
  async function waste() {
    const said = t("{name} is unhurt, so it would heal nothing.", { name: hero.name });
    if (await confirmed(t("Drink {name} anyway?", { name }), said, t("Drink"))) await begin();
  }
  return button(text ?? offer.label, item.heals && isUnhurt(hero) ? waste : begin, {
    "aria-label": text ? null : label,
    small: !text,
    disabled: waitingUses(hero, item) >= (item.quantity ?? item.charges_left),
  });
}

/** What the class may not carry is listed last, so that the server can say why. */
const adder = component((/** @type {{table: Table, hero: Entity, slot: string}} */ _) => {
  let chosen = "";
  return ({ table, hero, slot }) => {
    const { gear, groups } = table.view.table.catalog;
    const { noun } = SLOTS[slot];
    const barred = t("Not for the {title} class", { title: hero.class_title });
    /** @type {Json[]} */
    const available = Object.values(gear)
      .filter(
        (one) =>
          one.slot === slot &&
          (one.potion || !hero[slot].some((/** @type {Entity} */ { id }) => id === one.id)),
      )
      .sort((a, b) => a.name.localeCompare(b.name, pageLanguage()));
    /** @param {Json} one */
    const groupOf = (one) =>
      one.classes?.includes(hero.start.name) === false ? barred : (one.group ?? noun);
    async function add() {
      await send(table, hero, t("Add {name}", { name: gear[chosen].name }), "hero.equip", { item: chosen });
      chosen = "";
    }
    return h(
      ".row.hq-adder",
      h(
        "select.grow",
        {
          "aria-label": t("Choose: {noun}", { noun }),
          value: chosen,
          onchange: (_, list) => void (chosen = list.value),
        },
        h("option", { value: "" }, `${t("Choose: {noun}", { noun })} …`),
        [noun, ...groups, barred].map((label) => {
          const options = available.filter((one) => groupOf(one) === label);
          return (
            options.length > 0 &&
            h(
              "optgroup",
              { label },
              options.map(({ id, name, text }) => h("option", { key: id, value: id }, `${name} · ${text}`)),
            )
          );
        }),
      ),
      button(t("Add"), add, { disabled: !chosen, "aria-label": t("Add {name}", { name: noun }) }),
    );
  };
});
