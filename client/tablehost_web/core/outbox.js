/**
 * Commands that the server has yet to answer outlive a reload. They end with the tab, so that no stale
 * "Next turn" is sent when the table is opened a week later.
 */
import { redraw } from "./dom.js";
import { randomId } from "./http.js";
import { recall, remember } from "./storage.js";
import { t } from "./words.js";

/** @typedef {import("./connection.js").Connection} Connection */
/** @typedef {{id: string, name: string, args: Json}} Owed */

const REFUSALS = `refusals.${location.pathname}`;
/** In place of a command's name, until it is known. */
const UNCHOSEN = "";

/** Why commands that had waited were refused. They stay until they are read. */
export const lateRefusals = recall(
  REFUSALS,
  /** @type {{label: string, reason: string}[]} */ ([]),
  "sessionStorage",
);

export function takeRefusals() {
  remember(REFUSALS, null, "sessionStorage");
  return lateRefusals.splice(0);
}

/** @param {string} label @param {string} reason */
export function noteRefusal(label, reason) {
  lateRefusals.push({ label, reason });
  remember(REFUSALS, lateRefusals, "sessionStorage");
  redraw();
}

/** @param {Connection} connection */
const owed = ({ token }) => recall(`outbox.${token}`, /** @type {Owed[]} */ ([]), "sessionStorage");

/** @param {Connection} connection @param {Owed[]} commands */
const keep = ({ token }, commands) =>
  remember(`outbox.${token}`, commands.length ? commands : null, "sessionStorage");

/** The id is kept with the command, so it counts once however often it is sent. @param {Connection} connection @param {Owed} command */
function deliver(connection, { id, name, args }) {
  return connection.send(name, args, id).finally(() => {
    const others = owed(connection).filter((other) => other.id !== id);
    keep(connection, others);
  });
}

/** @param {Connection} connection @param {string} name @param {Json} args @returns {Owed} */
function kept(connection, name, args) {
  const command = { id: randomId(), name, args };
  keep(connection, [...owed(connection), command]);
  return command;
}

/** Settles when the last command that is held back goes out. @type {Promise<unknown> | undefined} */
let line;

/**
 * Nothing overtakes a command that is held back, or a scene would be shown before its fog is painted.
 * @template T @param {Promise<unknown> | undefined} after @param {() => T} go
 */
async function inLine(after, go) {
  if (!after && !line) return go();
  const turn = (line = Promise.allSettled([after, line]));
  await turn;
  if (line === turn) line = undefined;
  return go();
}

/**
 * Resolves with the ack.
 * @param {Connection} connection @param {string} name @param {Json} args
 * @param {Promise<unknown>} [after] Holds it back. It is kept from now on all the same.
 */
export function sendKept(connection, name, args, after) {
  const command = kept(connection, name, args);
  return inLine(after, () => deliver(connection, command));
}

/**
 * Keeps a place, in line and through a reload, for a command that is yet to be chosen, if any is.
 * @param {Connection} connection @param {Promise<[string, Json] | undefined>} chosen
 */
export function sendChosen(connection, chosen) {
  const { id } = kept(connection, UNCHOSEN, {});
  /** @type {Owed | undefined} */
  let command;
  const filled = chosen
    .catch(() => undefined)
    .then((step) => {
      command = step && { id, name: step[0], args: step[1] };
      keep(
        connection,
        owed(connection).flatMap((one) => (one.id === id ? (command ?? []) : one)),
      );
    });
  return inLine(filled, () => command && deliver(connection, command));
}

/** Pages ask as they draw, so storage is read only while something is held back. @param {Connection} connection @param {string} name */
export const owes = (connection, name) => Boolean(line) && owed(connection).some((one) => one.name === name);

/** Sends what the page before the reload still owed, but nothing that counted on a lost undo. @param {Connection} connection */
export function sendOwed(connection) {
  const [commands, label] = [owed(connection), t("From before the reload")];
  const gap = commands.findIndex(({ name }) => name === UNCHOSEN);
  if (gap >= 0) {
    commands.length = gap;
    keep(connection, commands);
    noteRefusal(label, t("An undo or redo was still waiting. Neither it nor anything after it was sent."));
  }
  for (const command of commands)
    deliver(connection, command).catch(({ message }) => noteRefusal(label, message));
}
