/** A hero on one sheet of paper. */
import { h } from "../../core/dom.js";
import { signed } from "../../core/words.js";
import { button } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialogs.js";
import { featuresOf } from "./features.js";

/** Descriptions share this many characters, so that a hero of any level fits the page. */
const ROOM = 4200;
/** Cut shorter than this, a description says nothing and is left out. */
const SHORTEST = 70;
const FLAVOUR = ["class", "subclass"];

/** @param {Table} table @param {Creature} hero */
export function openPrint(table, hero) {
  const sheet = table.view.sheets[hero.id];
  const features = featuresOf(table, hero);
  const [items, spells] = [features.filter(({ item }) => item), features.filter(({ spell }) => spell)];
  const others = features.filter(({ item, spell, kind }) => !item && !spell && !FLAVOUR.includes(kind));
  const share = Math.floor((ROOM - 45 * features.length) / (others.length + spells.length || 1));
  /** @param {string} markup */
  function brief(markup) {
    const text =
      new DOMParser()
        .parseFromString(markup.replace(/<\/(p|li)>/g, " $&"), "text/html")
        .body.textContent?.trim() ?? "";
    return text.length <= share
      ? text
      : share >= SHORTEST && `${text.slice(0, share).replace(/\s\S*$/, "")}…`;
  }
  /** @param {string} title @param {Entity[]} list @param {(feature: Entity) => Child} more */
  const section = (title, list, more) =>
    list.length > 0 && [
      h("h3", title),
      list.map((one) =>
        h(
          "p",
          h("strong", one.name, one.quantity > 1 && ` ×${one.quantity}`),
          " ",
          h("em", [one.summary, one.cost].filter(Boolean).join(", ")),
          " ",
          more(one),
        ),
      ),
    ];
  /** @param {[string, Child][]} pairs */
  const tiles = (pairs) =>
    h(
      ".tiles",
      pairs.map(([label, value]) => h(".tile", h("small", label), h("strong", value))),
    );
  /** @type {Record<string, Json[]>} */
  const { stats, saves, skills } = sheet;

  openDialog(
    "Print",
    () => [
      h(
        ".paper.own-scheme.stack",
        h(
          ".row",
          hero.portrait && h("img.portrait", { src: hero.portrait, alt: "" }),
          h(
            "div",
            h("h2", hero.name),
            h("p", [sheet.caption, sheet.subclass, sheet.background].filter(Boolean).join(" · ")),
          ),
        ),
        tiles([
          ["HP", `___ / ${hero.max_hp}`],
          ["Mana", hero.max_mana ? `___ / ${hero.max_mana}` : "–"],
          ["Wounds", `___ / ${hero.max_wounds}`],
          ["Hit dice", `${hero.hit_dice.max}d${hero.hit_dice.sides}`],
          ["Armor", hero.armor],
          ["Speed", hero.speed],
          ["Initiative", signed(sheet.initiative.bonus)],
        ]),
        tiles(
          stats.map(({ name, value, key }, index) => [
            `${name}${key ? " ★" : ""} · save ${signed(saves[index].bonus)}${["▼", "", "▲"][Math.sign(saves[index].advantage) + 1]}`,
            signed(value),
          ]),
        ),
        h("p", skills.map(({ name, bonus }) => `${name} ${signed(bonus)}`).join(" · ")),
        h(
          ".paper-columns",
          section("Features", others, ({ description }) => brief(description)),
          section("Spells", spells, ({ description }) => brief(description)),
          section(
            `Gear, ${sheet.slots.used} of ${sheet.slots.max} slots`,
            items,
            ({ equipped }) => equipped && "(equipped)",
          ),
          h(
            "p",
            Object.entries(sheet.coins)
              .map(([coin, amount]) => `${amount} ${coin}`)
              .join(", "),
          ),
          h("p", h("strong", "Languages "), sheet.languages.join(", ")),
        ),
      ),
      h(
        ".dialog-actions",
        h(".grow"),
        button("Print", () => print(), { primary: true, icon: "print" }),
      ),
    ],
    { wide: true },
  );
}
