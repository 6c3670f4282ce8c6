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

/**
 * Resolves with the ack.
 * @param {Connection} connection @param {string} name @param {Json} args
 * @param {Promise<unknown>} [after] Holds it back, and must not reject. It is kept from now on all the same.
 */
export async function sendKept(connection, name, args, after) {
  const command = { id: randomId(), name, args };
  keep(connection, [...owed(connection), command]);
  if (after) await after;
  return deliver(connection, command);
}

/** Sends what the page before the reload still owed. @param {Connection} connection */
export function sendOwed(connection) {
  for (const command of owed(connection))
    deliver(connection, command).catch(({ message }) => noteRefusal(t("From before the reload"), message));
}
