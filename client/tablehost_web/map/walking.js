/** The way that a dragged token will walk, which the server finds. */
import { redraw } from "../core/dom.js";

const PAUSE_MS = 70;

export class Route {
  /** The places after the start, or null if there is no way. Undefined before the first answer. @type {Point[] | null | undefined} */
  path;
  /** @type {Point | undefined} */
  #goal;
  #asking = false;

  /** @param {Table} table @param {Token} token */
  constructor(table, token) {
    this.table = table;
    this.token = token;
  }

  /** One question is out at a time, and the next is about wherever the pointer is by then. @param {Point} to */
  async aim(to) {
    if (String(to) === String(this.#goal)) return;
    this.#goal = to;
    if (this.#asking) return;
    this.#asking = true;
    for (let asked; asked !== this.#goal;) {
      asked = this.#goal;
      // Without an answer the drag shows no way, and the drop is still tried.
      this.path = (
        await this.table.query("token.path", { token: this.token.id, to: asked }).catch(() => ({}))
      ).path;
      redraw();
      await new Promise((done) => setTimeout(done, PAUSE_MS));
    }
    this.#asking = false;
  }
}
