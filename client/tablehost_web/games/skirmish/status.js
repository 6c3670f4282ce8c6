/** How the match stands: the headline, the hand-over between hot-seat turns, and the victory screen. */
import { h } from "../../core/dom.js";
import { noteAction } from "../../core/double-tap.js";
import { counted, humanize } from "../../core/words.js";
import { button, offerButton, pips } from "../../ui/controls.js";
import { openMenu } from "../../ui/dialogs.js";
import { seatedMembers } from "../../table/members.js";
import { openRecap } from "../../table/recap.js";
import { startReplay } from "../../table/replay.js";
import { figure, teamMark, TEAMS } from "./pieces.js";
import { goTo } from "./screens.js";

/** @param {Table} table @param {string} team */
export function seatName(table, team) {
  const seat = table.view.table.match.seats[team];
  return seat === "computer" ? "The computer" : (table.memberName(seat) ?? "Nobody");
}

/** @param {Table} table */
export const isHotSeat = (table) =>
  table.plays && TEAMS.every((team) => table.view.table.match.seats[team] === table.you.member);

/** Someone else who is here and could play, as an id and a name. @param {Table} table */
export const guestOf = (table) =>
  seatedMembers(table).find(([id]) => id !== table.you.member && table.presence.online.includes(id));

/** @param {Json} field */
const goalText = ({ goal, rounds }) =>
  goal === "eliminate" ? "Defeat every enemy" : `Hold the objective for ${counted(rounds, "round")}`;

/** @param {string} winner */
const verdict = (winner) => (winner === "draw" ? "A draw" : `${humanize(winner)} wins`);

/** @param {Table} table */
function whoseTurn(table) {
  const { seats, active_team: team } = table.view.table.match;
  if (seats.alpha === seats.bravo && seats[team] !== "computer") return "";
  if (seats[team] === "computer") return "The computer is playing";
  if (!seats[team]) return "The seat is free";
  return seats[team] === table.you.member ? "Your move" : `Waiting for ${seatName(table, team)}`;
}

/** @param {Table} table @param {Child} [more] */
export function headline(table, more) {
  const { match, battlefield } = table.view.table;
  const team = match.winner ?? match.active_team;
  return h(
    ".headline",
    { "data-team": team },
    h(
      ".row.wrap",
      { role: "status" },
      team !== "draw" && teamMark(team),
      h("h2", match.winner ? verdict(team) : `${humanize(team)}'s turn`),
      h("span", match.winner ? match.reason : whoseTurn(table)),
    ),
    h(
      ".row.wrap.goal",
      h("strong", `Round ${match.round}`),
      h("span", goalText(battlefield)),
      battlefield.objective &&
        h(
          "span.row",
          TEAMS.map((one) =>
            h(
              "span.row.score",
              { "data-team": one },
              teamMark(one),
              pips(`${humanize(one)}'s score`, match.scores[one], battlefield.rounds),
            ),
          ),
        ),
      more,
    ),
  );
}

/** A running match whose turn is this person's. @param {Table} table */
export function isMyMove(table) {
  const match = table.live?.table.match;
  return match?.winner === null && match.seats[match.active_team] === table.you.member;
}

/**
 * Offers a side to someone who joins a hot-seat match, and a free seat to any player. It belongs in the top
 * bar, where its coming and going does not move the board.
 * @param {Table} table
 */
export function seatOffer(table) {
  const { seats, winner } = table.view.table.match;
  if (winner) return null;
  /** @param {string} text @param {string[]} teams @param {string} verb @param {string} member */
  function offer(text, teams, verb, member) {
    const items = teams.map((team) => ({
      label: `${verb} ${humanize(team)}`,
      run: () => table.send("match.seat", { team, member }),
    }));
    return button(h("span", text), (_, anchor) => openMenu(anchor, items), {
      class: { primary: true, "seat-offer": true },
      "aria-haspopup": "menu",
    });
  }
  const free = TEAMS.filter((team) => !seats[team]);
  if (free.length) return offer("A side is free", free, "Play", table.you.member);
  const guest = guestOf(table);
  const alone = TEAMS.every((team) => [table.you.member, "computer"].includes(seats[team]));
  const seated = Object.values(seats).includes(table.you.member);
  return guest && alone && seated && offer(`${guest[1]} is here`, TEAMS, "Hand over", guest[0]);
}

/** @param {Table} table */
export function watcherNotice(table) {
  const { seats, winner } = table.view.table.match;
  const watches = !winner && table.plays && !table.isGm && !Object.values(seats).includes(table.you.member);
  return watches && h("p.notice", "You are watching. A player or the GM can hand you a side.");
}

/** @param {Table} table @param {string} team @param {Child[]} content */
function curtain(table, team, ...content) {
  const units = Object.values(table.view.units).filter((unit) => unit.team === team);
  return h(
    ".curtain",
    { "data-team": team, key: team },
    h("section.panel.stack", h(".parade", units.map(figure)), content),
  );
}

/** Someone typing in the chat keeps the focus. @param {HTMLElement} element */
const takeFocus = (element) => void (document.activeElement?.matches("input") || element.focus());

/** @param {Table} table @param {() => void} begin */
export function handOverScreen(table, begin) {
  const { active_team: team, round } = table.view.table.match;
  function start() {
    noteAction(); // The board is under this button, and a double tap would give an order.
    begin();
    const selector = `.square[data-at="${Object.values(table.view.units).find((u) => u.team === team).at}"]`;
    const tile = /** @type {HTMLElement} */ (document.querySelector(selector));
    tile.closest("[inert]")?.removeAttribute("inert");
    tile.focus();
  }
  return curtain(
    table,
    team,
    h("h2", `Over to ${humanize(team)}`),
    h("p.muted", `Round ${round}. Pass the device.`),
    button(`Start ${humanize(team)}'s turn`, start, { primary: true, ref: takeFocus }),
  );
}

/** @param {Table} table @param {() => void} dismiss */
export function victoryScreen(table, dismiss) {
  if (table.past) return null;
  const { match, battlefield } = table.view.table;
  const chapter = table.all("chapters").find(({ seq }) => seq === match.seq);
  const named = match.winner !== "draw" && match.seats.alpha !== match.seats.bravo;
  return curtain(
    table,
    match.winner,
    h("p.eyebrow", `${battlefield.name} · round ${match.round}`),
    h("h2", verdict(match.winner)),
    h("p.muted", match.reason, named && ` ${seatName(table, match.winner)} takes the field.`),
    h(
      ".row.wrap",
      match.offers.map((/** @type {Offer} */ offer) =>
        offer.args.swap
          ? match.seats.alpha !== match.seats.bravo && offerButton(table, offer)
          : offerButton(table, offer, { primary: true }),
      ),
      table.plays && button("Another scenario", () => goTo(table, "lobby")),
    ),
    h(
      ".row.wrap",
      button("Replay", () => startReplay(table, chapter.title, chapter.seq, chapter.end.seq), {
        small: true,
      }),
      button("Recap", () => openRecap(table, chapter.title, chapter.seq, chapter.end.seq), { small: true }),
      button("See the board", dismiss, { small: true, ref: takeFocus }),
    ),
  );
}

/** Both notices in one piece, for a page that has no top bar to put the offer in. @param {Table} table */
export const newcomerNotice = (table) => (table.plays && seatOffer(table)) || watcherNotice(table);
