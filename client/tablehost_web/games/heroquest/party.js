/** The whole party at a glance, and who has slain the most. */
import { h } from "../../core/dom.js";
import { t } from "../../core/words.js";
import { button, empty, meter } from "../../ui/controls.js";
import { confirmed } from "../../ui/dialogs.js";
import { icon } from "../../ui/icons.js";
import { openCreation } from "./creation.js";
import { killsToday } from "./kills.js";
import { colored, openHero, portrait, section, shownHero } from "./pane-parts.js";

/** @param {Table} table */
export function party(table) {
  const heroes = table.all("heroes");
  async function endGame() {
    const text = t("All stats and charges return to the start. Gear, potions and kills stay.");
    if (await confirmed(t("End the game for everyone?"), text, t("Reset"))) await table.send("party.reset");
  }
  return h(
    ".hq-party",
    { tabindex: 0 },
    h("h2.unseen", t("Party")),
    section(
      t("The party"),
      heroes.length
        ? heroes.map((hero) => member(table, hero))
        : empty("people", t("No hero is at the table yet.")),
      h(
        ".row.wrap",
        table.plays && button(t("New hero"), () => openCreation(table), { icon: "plus" }),
        table.isGm && heroes.length > 0 && button(t("End the game for everyone"), endGame, { icon: "clock" }),
      ),
    ),
    heroes.length > 0 && killBoard(table),
  );
}

/** @param {string} symbol @param {string} label @param {Child} value */
const figure = (symbol, label, value) =>
  h("span", { role: "img", "aria-label": `${label} ${value}` }, icon(symbol), value);

/** @param {Table} table @param {Entity} hero */
function member(table, hero) {
  const tone = hero.body > hero.start.body / 2 ? "healthy" : "bloodied";
  return h(
    "button.hq-member",
    {
      key: hero.id,
      type: "button",
      style: colored(hero.start),
      class: { dead: hero.dead },
      "aria-current": hero === shownHero(table),
      onclick: () => openHero(table, hero.id),
    },
    portrait(hero.start, hero.shifted),
    h(
      "span.grow",
      h("strong", hero.name),
      h(
        "small",
        [hero.class_title, hero.player ?? t("free"), hero.dead && t("fallen")].filter(Boolean).join(" · "),
      ),
      meter(hero.body, hero.start.body, tone),
      h(
        "span.hq-figures",
        figure("heart", t("Body Points"), `${hero.body}/${hero.start.body}`),
        figure("sword", t("Attack dice"), hero.attack_dice),
        figure("shield", t("Defend dice"), hero.defense_dice),
        figure("spark", t("Mind Points"), hero.intelligence),
      ),
    ),
  );
}

/** @param {Table} table */
export function killBoard(table) {
  const ranked = table.all("heroes").sort((a, b) => b.total_kills - a.total_kills);
  /** @param {string} name @param {Entity[]} heroes */
  const row = (name, heroes) =>
    h(
      "tr",
      h("th", { scope: "row" }, name),
      [killsToday, (/** @type {Entity} */ hero) => hero.total_kills].map((count) =>
        h(
          "td",
          heroes.reduce((sum, hero) => sum + count(hero), 0),
        ),
      ),
    );
  return section(
    t("Roll of honor"),
    h(
      "table.hq-board",
      h(
        "thead",
        h(
          "tr",
          [t("Kills"), t("Today"), t("Total")].map((title) => h("th.eyebrow", { scope: "col" }, title)),
        ),
      ),
      h(
        "tbody",
        ranked.map((hero) => row(hero.name, [hero])),
      ),
      h("tfoot", row(t("Together"), ranked)),
    ),
  );
}
