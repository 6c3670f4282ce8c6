/** What a GM has in hand while drawing on a scene: the options, the selection, and what can be undone. */
import { fogSteps } from "./fog.js";
import { onScene } from "./measures.js";
import { Steps } from "./steps.js";

export const BUILDING = ["pick", "room", "wall", "door", "window", "secret", "archway", "light", "entrance"];
export const WRITING = ["pick-drawing", "pen", "box", "ring", "label"];
const KINDS = ["walls", "lights", "drawings"];

export class Draft extends Steps {
  snap = true;
  radius = 5;
  colour = "#ffd166";
  shared = false;
  /** @type {string[]} */
  picked = [];
  /** The wall that the next click goes on with. @type {{id?: string, points: Point[]} | undefined} */
  chain;
  /** Where a click would land. @type {Point | undefined} */
  hover;

  /** @param {Table} table @param {string} scene */
  constructor(table, scene) {
    super(table, scene, (command, { undo }, before) => [
      command,
      undo ?? { set: { entrance: before?.entrance ?? null } },
    ]);
    this.fog = fogSteps(table, scene);
  }

  /** Returns the ids of what it put. @param {Json} args Those of `map.edit`. @returns {Promise<string[]>} */
  async edit(args, command = "map.edit") {
    return (await this.take(command, args)).ids;
  }

  /** @param {boolean} back */
  travel(back) {
    this.chain = undefined;
    return super.travel(back);
  }

  /** The parts that the server has yet to answer for. @returns {Record<string, Json[]>} */
  get onTheirWay() {
    return Object.fromEntries(
      KINDS.map((kind) => [kind, this.waiting.flatMap(({ step }) => step?.[1][kind] ?? [])]),
    );
  }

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
