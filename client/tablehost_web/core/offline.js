/** For a game with `offline`: the last view and the unanswered taps outlive the page. */
import { redraw } from "./dom.js";
import { randomId } from "./http.js";
import { noteRefusal } from "./outbox.js";
import { recall, remember } from "./storage.js";
import { wordedView } from "./words.js";

/** @typedef {{id: string, label: string, name: string, args: Json}} Tap */

/** An answer that takes longer than this is not waited for, and its tap shows as waiting. */
const PATIENCE_MS = 600;
const SAVE_MS = 500;
/** @type {Map<string, Tap>} */
const waiting = new Map();

/** The taps that the server has yet to answer, oldest first. @param {string} [name] Only this command. */
export const waitingTaps = (name) => [...waiting.values()].filter((one) => !name || one.name === name);

/** Shows what this browser last saw, and sends what it still owed. Call it before connecting. @param {Table} table */
export function resume(table) {
  const key = `view.${table.token}`;
  Object.assign(table, recall(key, {}));
  if (table.live) wordedView(table.live);
  let timer = 0;
  function save() {
    clearTimeout(timer);
    timer = 0;
    const { live, you, seq, connection } = table;
    if (connection.status === "ended") remember(key, null);
    else if (live) remember(key, { live, you, seq });
  }
  table.listen(({ type }) => {
    if (type === "update") timer ||= setTimeout(save, SAVE_MS);
    else if (type === "snapshot" || table.connection.status === "ended") save();
  });
  for (const name of ["pagehide", "visibilitychange"]) addEventListener(name, () => timer && save());
  for (const owed of stored(table)) leaveWaiting(owed, deliver(table, owed));
}

/**
 * Sends a command that survives a lost connection and a reload. Its id is stored with it, so it counts once.
 * Resolves with the result, or with nothing if the tap has to wait; a later refusal is kept to be read.
 * @param {Table} table @param {string} label @param {string} name @param {Json} args @returns {Promise<Json | undefined>}
 */
export async function tap(table, label, name, args = {}) {
  if (table.past) return table.send(name, args);
  const one = { id: randomId(), label, name, args };
  store(table, [...stored(table), one]);
  const answer = deliver(table, one);
  const patience = table.connection.status === "live" ? PATIENCE_MS : 0;
  const ack = await Promise.race([answer, new Promise((resolve) => setTimeout(resolve, patience))]);
  if (!ack) leaveWaiting(one, answer);
  return ack?.result;
}

/** Read afresh each time, because another tab may have added to them. @param {Table} table */
const stored = (table) => recall(`taps.${table.token}`, /** @type {Tap[]} */ ([]));

/** @param {Table} table @param {Tap[]} taps */
const store = (table, taps) => remember(`taps.${table.token}`, taps.length ? taps : null);

/** @param {Table} table @param {Tap} one */
function deliver(table, { id, name, args }) {
  return table.connection.send(name, args, id).finally(() => {
    store(
      table,
      stored(table).filter((other) => other.id !== id),
    );
    waiting.delete(id);
    redraw();
  });
}

/** @param {Tap} one @param {Promise<Json>} answer */
function leaveWaiting(one, answer) {
  waiting.set(one.id, one);
  answer.catch(({ message }) => noteRefusal(one.label, message));
  redraw();
}
