/** The whole party at a glance, and who has slain the most. */
import { h } from "../../core/dom.js";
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
    const text = "Alle Werte und Ladungen kehren zum Start zurück. Ausrüstung, Tränke und Kills bleiben.";
    if (await confirmed("Spielende für alle?", text, "Zurücksetzen")) await table.send("party.reset");
  }
  return h(
    ".hq-party",
    { tabindex: 0 },
    h("h2.unseen", "Gruppe"),
    section(
      "Die Gruppe",
      heroes.length
        ? heroes.map((hero) => member(table, hero))
        : empty("people", "Noch ist kein Held am Tisch."),
      h(
        ".row.wrap",
        table.plays && button("Neuer Held", () => openCreation(table), { icon: "plus" }),
        table.isGm && heroes.length > 0 && button("Spielende für alle", endGame, { icon: "clock" }),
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
      h("small", [hero.class, hero.player ?? "frei", hero.dead && "gefallen"].filter(Boolean).join(" · ")),
      meter(hero.body, hero.start.body, tone),
      h(
        "span.hq-figures",
        figure("heart", "Körperkraft", `${hero.body}/${hero.start.body}`),
        figure("sword", "Angriffswürfel", hero.attack_dice),
        figure("shield", "Verteidigungswürfel", hero.defense_dice),
        figure("spark", "Intelligenz", hero.intelligence),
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
    "Ruhmestafel",
    h(
      "table.hq-board",
      h(
        "thead",
        h(
          "tr",
          ["Kills", "Heute", "Gesamt"].map((title) => h("th.eyebrow", { scope: "col" }, title)),
        ),
      ),
      h(
        "tbody",
        ranked.map((hero) => row(hero.name, [hero])),
      ),
      h("tfoot", row("Zusammen", ranked)),
    ),
  );
}
