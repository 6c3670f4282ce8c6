/** What the panes share: which hero is open, how a tap is sent, and a hero's colours. */
import { h } from "../../core/dom.js";
import { toast } from "../../core/feedback.js";
import { tap, waitingTaps } from "../../core/offline.js";
import { recall, remember } from "../../core/storage.js";
import { signed, t } from "../../core/words.js";
import { showPane } from "../../ui/workspace.js";

/** These belong to the game in which they were tapped. */
const FOR_ONE_GAME = [
  "hero.body",
  "hero.adjust",
  "hero.revive",
  "hero.shapeshift",
  "hero.use",
  "hero.dismiss",
  "hero.roll",
  "hero.reset",
];

/** Whether a hero's death screen was opened or closed by hand. @type {Map<string, boolean>} */
export const deathScreens = new Map();

/** The newest of one's own. @param {Table} table @returns {Entity | undefined} */
export const ownHero = (table) => table.all("heroes").findLast(({ owner }) => owner === table.you.member);

/** The hero last opened, or else one's own. A player without one gets to choose. @param {Table} table @returns {Entity | undefined} */
export function shownHero(table) {
  const heroes = table.all("heroes");
  return (
    table.view.heroes[recall(`hero.${table.id}`, "", "sessionStorage")] ??
    ownHero(table) ??
    (table.you.role === "player" ? undefined : heroes[0])
  );
}

/** @param {Table} table @param {string} id */
export function openHero(table, id) {
  remember(`hero.${table.id}`, id, "sessionStorage");
  showPane("pass");
}

/** @param {Table} table @param {Entity} hero @param {string} label @param {string} name @param {Json} args */
export const send = (table, hero, label, name, args = {}) =>
  tap(table, label, name, {
    hero: hero.id,
    ...(FOR_ONE_GAME.includes(name) && { game: hero.game }),
    ...args,
  });

/** For a button that is tapped several times in a row, and so must never be busy. @param {Promise<unknown>} sent */
export const quickly = (sent) => void sent.catch(({ message }) => toast(message));

/** @param {Entity} hero @param {string} name */
export const waitingFor = (hero, name) => waitingTaps(name).filter(({ args }) => args.hero === hero.id);

/** @param {number} change */
export const waitingMark = (change) =>
  change !== 0 && h("span.hq-waiting", t("{change} waiting", { change: signed(change) }));

/** @param {Json} heroClass */
export const colored = (heroClass) => ({ "--hero": heroClass.color });

/** @param {Json} heroClass @param {boolean} shifted */
export const portrait = (heroClass, shifted = false) =>
  h(
    "span.hq-portrait",
    { "aria-hidden": true, style: colored(heroClass) },
    shifted ? "🐻" : heroClass.avatar,
  );

/** @param {string} title @param {Child[]} content */
export const section = (title, ...content) => h("section.hq-section", h("h3.hq-rule", title), content);
