/** What a GM has in hand while drawing on a scene: the options, the selection, and what can be undone. */
import { onScene } from "./measures.js";

export const BUILDING = ["pick", "room", "wall", "door", "window", "secret", "archway", "light", "entrance"];
export const WRITING = ["pick-drawing", "pen", "box", "ring", "label"];
const KINDS = ["walls", "lights", "drawings"];

/** @typedef {[command: string, args: Json]} Step */

export class Draft {
  snap = true;
  radius = 5;
  colour = "#ffd166";
  shared = false;
  /** @type {string[]} */
  picked = [];
  /** The wall that the next click goes on with. @type {{id?: string, points: Point[]} | undefined} */
  chain;
  /** Where the last light was put. @type {Point | undefined} */
  lit;
  /** Where a click would land. @type {Point | undefined} */
  hover;
  /** @type {Step[]} */
  undone = [];
  /** @type {Step[]} */
  done = [];
  /** Edits go one after the other, so that a quick second click builds on the first. @type {Promise<unknown>} */
  #last = Promise.resolve();

  /** @param {Table} table @param {string} scene */
  constructor(table, scene) {
    this.table = table;
    this.scene = scene;
  }

  /** @template T @param {() => Promise<T>} work */
  #inTurn(work) {
    const result = this.#last.then(work);
    this.#last = result.catch(() => {});
    return result;
  }

  /** Returns the result, and the step that takes this one back. @param {Step} step @returns {Promise<[Json, Step]>} */
  async #send([command, args]) {
    const entrance = this.table.view.scenes[this.scene]?.entrance ?? null;
    const result = await this.table.send(command, { ...args, scene: this.scene });
    return [result, [command, result.undo ?? { set: { entrance } }]];
  }

  /** Returns the ids of what it put. @param {Json | (() => Json)} args Those of `map.edit`. */
  edit(args, command = "map.edit") {
    return this.#inTurn(async () => {
      const [{ ids }, back] = await this.#send([command, typeof args === "function" ? args() : args]);
      this.done.push(back);
      this.undone = [];
      return /** @type {string[]} */ (ids);
    });
  }

  /** @param {Step[]} from @param {Step[]} to */
  #travel(from, to) {
    this.chain = undefined;
    return this.#inTurn(async () => {
      const step = from.at(-1);
      if (!step) return;
      to.push((await this.#send(step))[1]);
      from.pop();
    });
  }

  undo = () => this.#travel(this.done, this.undone);
  redo = () => this.#travel(this.undone, this.done);

  /** The picked parts, as `map.edit` takes them. @param {(part: Json) => Json} change @returns {Record<string, Json[]>} */
  parts(change = (part) => part) {
    const { view } = this.table;
    return Object.fromEntries(
      KINDS.map((kind) => [
        kind,
        this.picked.flatMap((id) => (view[kind][id] ? change(view[kind][id]) : [])),
      ]),
    );
  }

  get anyPicked() {
    return Object.values(this.parts()).some((parts) => parts.length);
  }

  remove() {
    const remove = this.picked;
    this.picked = [];
    return remove.length ? this.edit({ remove }) : undefined;
  }

  /** On a wall's corner if one is within reach, or else on the grid. @param {Scene} scene @param {Point} at @param {number} reach @returns {Point} */
  snapped(scene, at, reach, step = 1) {
    let [best, least] = [/** @type {Point | undefined} */ (undefined), Math.min(reach, 0.4)];
    for (const wall of onScene(this.table, "walls", scene))
      for (const point of wall.points) {
        const apart = Math.hypot(point[0] - at[0], point[1] - at[1]);
        if (apart < least) [best, least] = [point, apart];
      }
    const per = this.snap ? 1 / step : 100;
    /** @param {number} along @param {number} most */
    const rounded = (along, most) => Math.max(0, Math.min(Math.round(along * per) / per, most));
    return best ?? [rounded(at[0], scene.cols), rounded(at[1], scene.rows)];
  }
}
