/** The kill list, and the animations that greet a new kill. */
import { h, redraw } from "../../core/dom.js";
import { pageLanguage, plural, t } from "../../core/words.js";
import { button, empty, iconButton } from "../../ui/controls.js";
import { confirmed, openDialog } from "../../ui/dialogs.js";
import { icon } from "../../ui/icons.js";
import { quickly, send, waitingFor, waitingMark } from "./pane-parts.js";

const CELEBRATION_MS = 1000;
/** Kills that arrived within the last moment. @type {Set<string>} */
const fresh = new Set();

/** @param {Entity} hero @returns {Entity[]} */
const listed = (hero) => hero.match_days.flatMap((/** @type {Json} */ { kills }) => kills);

/** @param {Table} table */
export function watchKills(table) {
  let before = table.view.heroes;
  table.listen(() => {
    for (const hero of Object.values(table.live?.heroes ?? {})) {
      if (!(hero.total_kills > before[hero.id]?.total_kills)) continue;
      cheerAgain();
      const known = new Set(listed(before[hero.id]).map(({ id }) => id));
      for (const { id } of listed(hero).filter(({ id }) => !known.has(id))) {
        fresh.add(id);
        setTimeout(() => fresh.delete(id) && redraw(), CELEBRATION_MS);
      }
    }
    before = table.live?.heroes ?? {};
  });
}

/** @param {Entity} hero */
const cheering = (hero) => ({ "data-cheer": listed(hero).some(({ id }) => fresh.has(id)) });

/** A kill that follows closely on another gets its own cheer. */
function cheerAgain() {
  for (const element of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-cheer]"))) {
    element.style.animation = "none";
    element.getAnimations(); // Applies the style, so that the animation starts anew below.
    element.style.animation = "";
  }
}

/** This device's date, as `2026-08-04`. */
function today() {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** @param {Entity} hero @returns {number} */
export const killsToday = (hero) =>
  hero.match_days.find((/** @type {Json} */ { day }) => day === today())?.kills.length ?? 0;

/** @param {Table} table @param {Entity} hero */
export const killButton = (table, hero) =>
  h(
    "button.hq-kill",
    {
      type: "button",
      ...cheering(hero),
      onclick: () =>
        quickly(send(table, hero, t("Kill"), "kill.add", { day: today(), timestamp: Date.now() })),
    },
    t("+ Add a kill"),
    waitingMark(waitingFor(hero, "kill.add").length),
  );

/** @param {Table} table @param {Entity} hero */
export const killBadge = (table, hero) =>
  h(
    "button.hq-skull",
    {
      type: "button",
      "aria-label": t("Kill list: {count}", { count: hero.total_kills }),
      onclick: () => openKills(table, hero.id),
    },
    icon("skull"),
    h("span.hq-badge", cheering(hero), hero.total_kills),
  );

/** @param {Table} table @param {string} id */
function openKills(table, id) {
  openDialog(t("Kill list"), () => {
    const hero = table.view.heroes[id];
    if (!hero) return h("p", t("This hero is no longer at the table."));
    const mine = table.controls(hero.owner);
    async function clear() {
      if (
        await confirmed(
          t("Delete all kills?"),
          t("{name}'s list starts again at zero.", { name: hero.name }),
          t("Delete"),
        )
      )
        await send(table, hero, t("Delete all kills"), "kill.clear");
    }
    return [
      h(
        ".hq-tally",
        h("p", h("strong.hq-total", cheering(hero), hero.total_kills), t("Total kills")),
        h("p", h("strong", killsToday(hero)), t("Today")),
      ),
      mine && h(".row", killButton(table, hero)),
      hero.total_kills === 0 && empty("skull", t("No monster slain yet. The dungeon waits.")),
      hero.match_days.map((/** @type {Json} */ day) => matchDay(table, hero, day)),
      mine && hero.total_kills > 0 && button(t("Delete all kills"), clear, { icon: "trash", danger: true }),
    ];
  });
}

/** A saved day is shown as it is, whatever its timestamps say. @param {string} day */
function dayName(day) {
  const date = new Date(`${day}T12:00`);
  if (day === today()) return t("Today");
  return isNaN(date.getTime())
    ? day || t("No date")
    : date.toLocaleDateString(pageLanguage(), { dateStyle: "full" });
}

/** @param {Table} table @param {Entity} hero @param {Json} day */
function matchDay(table, hero, { day, kills }) {
  return h(
    "section.hq-day",
    { key: day },
    h(
      "h3.row",
      h("span.grow", dayName(day)),
      h("span.tag", plural("{count} kill", "{count} kills", kills.length)),
    ),
    h(
      "ul",
      kills.map((/** @type {Entity} */ { id, timestamp }, /** @type {number} */ index) => {
        const name = t("Kill {number}", { number: kills.length - index });
        return h(
          "li.row",
          { key: id, class: { fresh: fresh.has(id) } },
          icon("skull"),
          h("span.grow", name),
          timestamp &&
            h(
              "span",
              t("at {time}", {
                time: new Date(timestamp).toLocaleTimeString(pageLanguage(), { timeStyle: "short" }),
              }),
            ),
          table.controls(hero.owner) &&
            iconButton(
              "close",
              t("Delete {name}", { name }),
              () => send(table, hero, t("Delete {name}", { name }), "kill.remove", { kill: id }),
              { disabled: waitingFor(hero, "kill.remove").some(({ args }) => args.kill === id) },
            ),
        );
      }),
    ),
  );
}
