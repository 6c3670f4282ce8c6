/** Where the camera goes by itself. */
import { activeIds, focus, ownCreatures } from "../table/creatures/selection.js";
import { onScene } from "./measures.js";

const LEGIBLE_ZOOM = 0.45;
const FOLLOW_ZOOM = 0.7;
/** In cells. One's own token comes no nearer to the frame's edge before the camera follows. */
const EDGE = 2;
/** A patch of ground on a plain grid, in cells. */
const PLAIN_TILE = 8;

/** @param {Token} token @returns {Point} */
const middle = ({ at }) => [at[0] + 0.5, at[1] + 0.5];

/** With sight, the tiles that the party has explored. @param {Table} table @param {Scene} scene */
export function knownPart(table, scene) {
  const patches = scene.sight && table.you.role !== "gm" ? onScene(table, "ground", scene) : [];
  if (!patches.length) return scene;
  const side = scene.picture?.tiles ? scene.picture.tiles.size / scene.cell : PLAIN_TILE;
  const [xs, ys] = ["x", "y"].map((axis) => patches.map((patch) => patch[axis] * side));
  /** @type {Point} */
  const from = [Math.min(...xs), Math.min(...ys)];
  const [right, bottom] = [
    Math.min(Math.max(...xs) + side, scene.cols),
    Math.min(Math.max(...ys) + side, scene.rows),
  ];
  return { from, cols: right - from[0], rows: bottom - from[1] };
}

export class Framing {
  /** What the camera last aimed at. */
  #framed = "";
  #size = "";
  #stood = "";

  /** @param {Table} table @param {import("./camera.js").Camera} camera */
  constructor(table, camera) {
    this.table = table;
    this.camera = camera;
  }

  /** With sight, someone without a token goes with the party. @param {Scene} scene @returns {Token | undefined} */
  #ownToken(scene) {
    const { table } = this;
    const party = scene.sight && table.you.role !== "gm" ? table.all("creatures") : [];
    const creatures = [...ownCreatures(table), ...party.filter(({ kind }) => kind === "hero")];
    return creatures.flatMap(({ id }) => table.view.tokens[`${scene.id}.${id}`] ?? [])[0];
  }

  /** The whole scene, unless a player's tokens would be too small to touch. @param {Scene} scene */
  #openOn(scene) {
    const [{ camera }, own] = [this, this.#ownToken(scene)];
    const legible = scene.sight ? FOLLOW_ZOOM : LEGIBLE_ZOOM;
    camera.fit(scene);
    camera.moved = false;
    if (!own || camera.zoom >= legible) return;
    camera.zoom = legible;
    if (scene.sight) camera.watch(scene, middle(own));
    else camera.aim(scene, middle(own));
  }

  /** A hero who walks into the unknown must see what lies ahead. @param {Scene} scene */
  #keepUp(scene) {
    const own = this.#ownToken(scene);
    if (!own || this.#stood === String(own.at)) return;
    this.#stood = String(own.at);
    const [at, [from, to]] = [middle(own), this.camera.corners];
    if ([0, 1].some((axis) => at[axis] < from[axis] + EDGE || at[axis] > to[axis] - EDGE))
      this.camera.watch(scene, at);
  }

  /** @param {Scene} scene @param {boolean} follow The creature whose turn it is. @param {boolean} held A pointer is down. */
  aim(scene, follow, held) {
    const { table, camera } = this;
    const followed = follow ? table.view.tokens[`${scene.id}.${activeIds(table)[0]}`] : undefined;
    const { width, height } = camera.box;
    if (!width) return;
    if (scene.sight && !followed && !held && table.you.role !== "gm") this.#keepUp(scene);
    const [wanted, size] = [[scene.id, scene.cols, scene.rows, followed?.at].join(), `${width} ${height}`];
    if (wanted === this.#framed && (camera.moved || size === this.#size) && !focus.place) return;
    if (!camera.moved || !this.#framed.startsWith(scene.id)) this.#openOn(scene);
    if (followed && camera.zoom < FOLLOW_ZOOM) camera.zoom = FOLLOW_ZOOM;
    if (followed) camera.aim(scene, middle(followed));
    if (focus.place) this.#goTo(focus.place);
    [this.#framed, this.#size] = [wanted, size];
  }

  /** @param {Point} square */
  #goTo([x, y]) {
    focus.place = undefined;
    this.camera.zoom = Math.max(this.camera.zoom, FOLLOW_ZOOM);
    this.camera.centre([x + 0.5, y + 0.5]);
    this.camera.moved = true;
  }
}
