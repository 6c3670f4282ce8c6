/** Both teams during a match: who holds each seat, and how each unit stands. */
import { h } from "../../core/dom.js";
import { humanize } from "../../core/words.js";
import { meter, menuButton } from "../../ui/controls.js";
import { confirmed } from "../../ui/dialogs.js";
import { icon } from "../../ui/icons.js";
import { showPane } from "../../ui/workspace.js";
import { seatedMembers } from "../../table/members.js";
import { invite, mayInvite } from "./inviting.js";
import { figure, teamName, TEAMS } from "./pieces.js";
import { seatName } from "./status.js";

/** @typedef {import("./selection.js").Selection} Selection */

/** Attack and defense include buffs and cover. @param {Entity} unit */
export function unitStats(unit) {
  /** @param {string} name @param {string} label @param {Child} value */
  const stat = (name, label, value, raised = false) =>
    h(
      "span",
      { role: "img", "aria-label": `${label} ${value}`, "data-tip": label, class: { raised } },
      icon(name),
      value,
    );
  return h(
    "span.unit-stats",
    stat("heart", "Health", `${unit.health}/${unit.max_health}`),
    stat("sword", "Attack", unit.attack_now, unit.attack_now > unit.attack),
    stat("shield", "Defense", unit.defense_now, unit.defense_now > unit.defense),
    stat("bolt", "Speed", unit.speed),
    stat("target", "Range", unit.range),
  );
}

/** @param {Selection} selection @param {Json} rules */
export function teamsPane(selection, rules) {
  const { table } = selection;
  const field = table.view.table.battlefield;
  return h(
    ".stack.padded",
    h("div", h("h2", field.name), h("small", field.description)),
    TEAMS.map((team) =>
      h(
        "section.roster",
        { "data-team": team, "aria-label": humanize(team) },
        h(".row", h("h3", teamName(team)), h("small.grow", seatName(table, team)), seatMenu(table, team)),
        selection.units.filter((unit) => unit.team === team).map((unit) => unitRow(selection, unit)),
      ),
    ),
    howToPlay(rules),
  );
}

/** @param {Selection} selection @param {Entity} unit */
function unitRow(selection, unit) {
  const state = [unit.moved && "moved", unit.acted && "acted", unit.buffed && "buffed"].filter(Boolean);
  return h(
    "button.plain.unit-row",
    {
      key: unit.id,
      "aria-pressed": unit === selection.unit,
      onclick() {
        selection.pick(unit.id);
        showPane("battle");
      },
    },
    figure(unit),
    h(
      "span.grow",
      h("span.row", h("strong.grow", unit.name), h("small", state.join(", ") || unit.archetype)),
      meter(unit.health, unit.max_health, 2 * unit.health > unit.max_health ? "healthy" : "bloodied"),
      unitStats(unit),
    ),
  );
}

/** @param {Table} table @param {string} team */
function seatMenu(table, team) {
  const { seats, winner, offers } = table.view.table.match;
  const holders = seats[team] === "computer" ? Object.values(seats) : [seats[team]];
  const others = holders.filter((seat) => seat && seat !== "computer" && !table.controls(seat));
  if (winner || !table.plays || others.length) return null;
  const concede = offers.find((/** @type {Offer} */ { args }) => args.team === team);
  const takers = [...seatedMembers(table), ["computer", "the computer"]].filter(([id]) => id !== seats[team]);
  return menuButton(`${humanize(team)}'s seat`, () => [
    ...takers.map(([member, name]) => ({
      label: member === table.you.member ? "Take this seat" : `Hand to ${name}`,
      icon: member === "computer" ? "spark" : "person",
      run: () => table.send("match.seat", { team, member }),
    })),
    mayInvite(table) && {
      label: "Invite someone",
      icon: "qr",
      run: () => invite(table),
    },
    concede && concedeItem(table, concede),
  ]);
}

/** @param {Table} table @param {Offer} offer @returns {MenuItem} */
export const concedeItem = (table, offer) => ({
  label: offer.label,
  icon: "skull",
  danger: true,
  run: async () =>
    (await confirmed(`${offer.label}?`, "The other team wins the match.", "Concede")) && table.accept(offer),
});

/** @param {Json} rules */
function howToPlay(rules) {
  return h(
    "details.prose",
    h("summary", "How to play"),
    h("p", "In your turn each unit may move once and act once, in either order."),
    h("p", "Damage is attack minus defense, at least 1. Distances count no diagonals."),
    h("p", "An ability is the unit's action, and rests for one turn afterwards."),
    h("p", "You score an objective when your turn begins with your unit on it. Scores must come in a row."),
    h("p", `After round ${rules.last_round}, the team with the larger share of its health wins.`),
    Object.entries(rules.terrain).map(([letter, { name, text }]) =>
      h(".row", h("i.square.swatch", { "data-terrain": letter }), h("small", `${humanize(name)}: ${text}`)),
    ),
  );
}
