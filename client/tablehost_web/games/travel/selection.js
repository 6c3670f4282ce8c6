/** What this person has picked on the world screen, and words that its panels share. */
import { countdown, pageLanguage, t } from "../../core/words.js";

export const screen = {
  /** @type {string | undefined} */
  selected: undefined,
  editing: false,
  /** Why the last journey did not begin. @type {string | undefined} */
  failure: undefined,
};

/** @type {Record<string, string>} */
export const DANGERS = { LOW: t("Low"), MEDIUM: t("Medium"), HIGH: t("High") };

/** @param {Table} table @returns {Json | undefined} */
export const ownCharacter = (table) =>
  table.you.role === "spectator"
    ? undefined
    : table.all("characters").find(({ owner }) => owner === table.you.member);

/** Where one's character stands. Those without one look from the start. @param {Table} table @returns {Json} */
export const currentPlace = (table) =>
  table.view.places[ownCharacter(table)?.location ?? table.view.table.world.start];

/** @param {Table} table @param {string} origin @param {string} target @returns {boolean} */
export const isOpen = (table, origin, target) => Boolean(table.view.roads[`${origin}>${target}`]?.enabled);

/** The open road from one's own place. @param {Table} table @param {string | undefined} target @returns {Json | undefined} */
export function roadTo(table, target) {
  const road = table.view.roads[`${ownCharacter(table)?.location}>${target}`];
  return road?.enabled ? road : undefined;
}

/** By the server's clock. At 0 the character still waits for the server's word. @param {Table} table @param {Json} travel */
export function progressOf(table, { startedAt, arrivesAt }) {
  const [started, arrives] = [Date.parse(startedAt) / 1000, Date.parse(arrivesAt) / 1000];
  const left = Math.max(0, Math.min(arrives - table.now(), arrives - started));
  return { left, done: 1 - left / (arrives - started) };
}

/** In its two largest units, such as `1 hour 5 minutes`. @param {number} seconds */
export function duration(seconds) {
  /** @type {[number, string][]} */
  const parts = [
    [Math.floor(seconds / 86400), "day"],
    [Math.floor(seconds / 3600) % 24, "hour"],
    [Math.floor(seconds / 60) % 60, "minute"],
    [seconds % 60, "second"],
  ];
  return parts
    .filter(([count]) => count)
    .slice(0, 2)
    .map(([count, unit]) =>
      count.toLocaleString(pageLanguage(), { style: "unit", unit, unitDisplay: "long" }),
    )
    .join(" ");
}

/** @param {number} seconds */
export const timeLeft = (seconds) =>
  seconds >= 86400
    ? t("{days} d {time}", { days: Math.floor(seconds / 86400), time: countdown(seconds % 86400) })
    : countdown(seconds);
