/** Weapons, armour and items: what the hero has, and a list to add from. */
import { component, h } from "../../core/dom.js";
import { humanize } from "../../core/words.js";
import { button, findOffer, menuButton, pips } from "../../ui/controls.js";
import { openForm } from "../../ui/dialogs.js";
import { facesField, mayTypeDice, typedFaces } from "../../ui/fields.js";
import { ICONS, icon } from "../../ui/icons.js";
import { section, send, waitingFor, waitingMark } from "./pane-parts.js";

ICONS.potion = "M9 3h6M10 3v6a6.3 6.3 0 1 0 4 0V3M6 15h12";

/** @type {Json} */
const SLOTS = {
  weapons: { noun: "Waffe", icon: "sword", none: "Keine Waffe" },
  armor: { noun: "Rüstung", icon: "shield", none: "Keine Rüstung" },
  items: { noun: "Gegenstand", icon: "spark", none: "Der Beutel ist leer" },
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
      "Ausrüstung",
      ["weapons", "armor"].map((slot) => [list(slot, hero[slot]), more(slot)]),
    ),
    section(
      "Gegenstände",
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
    ? { name: humanize(item.id), text: "Unbekannt; bleibt für den Export erhalten" }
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
        gear.charges && pips("Ladungen", item.charges_left, gear.charges),
      ),
      h("small", gear.text, item.barred && " · eigentlich nichts für diese Klasse"),
      waitingMark(-waitingUses(hero, item)),
    ),
    table.controls(hero.owner) && [
      useButton(table, hero, item),
      menuButton(`Mehr zu ${gear.name}`, () => [
        gear.potion && { label: "Einen mehr", icon: "plus", run: act("einen mehr", "hero.equip") },
        ...others.map(({ id, name }) => ({
          label: `An ${name} geben`,
          icon: "send",
          run: act(`an ${name}`, "hero.give", { to: id }),
        })),
        {
          label: item.quantity > 1 ? "Einen ablegen" : "Ablegen",
          icon: "minus",
          danger: true,
          run: act("ablegen", "hero.unequip"),
        },
      ]),
    ],
  );
}

/** @param {Entity} hero @param {Entity} item */
const waitingUses = (hero, item) =>
  waitingFor(hero, "hero.use").filter(({ args }) => args.item === item.id).length;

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
      "Würfeln und trinken",
      () => [h("p", "Ein Würfel bestimmt, wie viel Körperkraft der Trank heilt."), facesField(table, form)],
      () => use(typedFaces(form.faces)),
    );
  }
  return button(
    text ?? offer.label,
    () => (kind === "heal-potion" && mayTypeDice(table) ? askForDie() : use()),
    {
      "aria-label": text ? null : label,
      small: !text,
      disabled: waitingUses(hero, item) >= (item.quantity ?? item.charges_left),
    },
  );
}

/** What the class may not carry is listed last, so that the server can say why. */
const adder = component((/** @type {{table: Table, hero: Entity, slot: string}} */ _) => {
  let chosen = "";
  return ({ table, hero, slot }) => {
    const { gear, groups } = table.view.table.catalog;
    const { noun } = SLOTS[slot];
    const barred = `Nichts für die Klasse ${hero.class}`;
    /** @type {Json[]} */
    const available = Object.values(gear)
      .filter(
        (one) =>
          one.slot === slot &&
          (one.potion || !hero[slot].some((/** @type {Entity} */ { id }) => id === one.id)),
      )
      .sort((a, b) => a.name.localeCompare(b.name, "de"));
    /** @param {Json} one */
    const groupOf = (one) =>
      one.classes?.includes(hero.start.name) === false ? barred : (one.group ?? noun);
    async function add() {
      await send(table, hero, `${gear[chosen].name} hinzufügen`, "hero.equip", { item: chosen });
      chosen = "";
    }
    return h(
      ".row.hq-adder",
      h(
        "select.grow",
        { "aria-label": `${noun} wählen`, value: chosen, onchange: (_, list) => void (chosen = list.value) },
        h("option", { value: "" }, `${noun} wählen …`),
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
      button("Hinzufügen", add, { disabled: !chosen, "aria-label": `${noun} hinzufügen` }),
    );
  };
});
