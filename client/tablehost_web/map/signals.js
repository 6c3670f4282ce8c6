/** Drags, rulers and pings: broadcast, never logged, and gone soon after their sender falls silent. */
import { redraw } from "../core/dom.js";

/** @typedef {{kind: string, scene: string, at: Point, start?: Point | null, token?: string | null, member?: string}} Signal */

const LIFE_MS = 2500;
const REPEAT_MS = 1000;
const THROTTLE_MS = 60;

export class Signals {
  /** Other people's gestures and everyone's pings. @type {Map<string, Signal & {timer: number}>} */
  shown = new Map();
  /** @type {Signal | undefined} */
  #held;
  #sent = 0;
  #timer = 0;

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    this.stop = table.listen(
      (frame) => frame.type === "signal" && this.#heard(/** @type {Signal} */ (frame)),
    );
  }

  /** @param {Signal} signal */
  #heard(signal) {
    const key = `${signal.member}${signal.kind === "ping" ? ` ${signal.at}` : ""}`;
    clearTimeout(this.shown.get(key)?.timer);
    this.shown.delete(key);
    if (signal.kind === "clear" || (signal.kind !== "ping" && signal.member === this.table.you.member))
      return;
    this.shown.set(key, { ...signal, timer: setTimeout(() => this.shown.delete(key) && redraw(), LIFE_MS) });
  }

  /** @param {Signal} signal */
  send(signal) {
    this.table.connection.write({ ...signal, type: "signal" });
  }

  /** Keeps telling the table about a gesture until `release`. @param {Signal} signal */
  hold(signal) {
    this.#held = signal;
    clearTimeout(this.#timer);
    const wait = this.#sent + THROTTLE_MS - performance.now();
    if (wait <= 0) {
      this.send(signal);
      this.#sent = performance.now();
    }
    this.#timer = setTimeout(() => this.hold(signal), wait > 0 ? wait : REPEAT_MS);
  }

  release() {
    clearTimeout(this.#timer);
    if (this.#held) this.send({ ...this.#held, kind: "clear" });
    this.#held = undefined;
  }
}
