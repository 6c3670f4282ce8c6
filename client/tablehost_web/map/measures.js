/** Drawing in the map's own measures. */
import { h } from "../core/dom.js";
import { CELL } from "./camera.js";

/** @param {number} cells */
export const px = (cells) => `${cells * CELL}px`;

/** @param {Scene} scene @param {Child[]} content Drawn in cells. */
export const overlay = ({ cols, rows }, ...content) =>
  h("svg.map-layer", { viewBox: `0 0 ${cols} ${rows}`, "aria-hidden": true }, content);

/** @param {Point[][]} lines */
export const linesPath = (lines) => lines.map((points) => `M${points.join("L")}`).join("");

/** @param {Point[][]} rings */
export const ringsPath = (rings) => rings.map((points) => `M${points.join("L")}z`).join("");

/** @type {WeakMap<Json, Map<string, Json[]>>} */
const sorted = new WeakMap();
/** @type {Json[]} */
const NONE = [];

/** The same list until the collection changes, so it serves as a `memo`'s dependency. @param {Table} table @param {string} name @param {Scene} scene @returns {Json[]} */
export function onScene(table, name, scene) {
  const collection = table.view[name];
  if (!collection) return NONE;
  let byScene = sorted.get(collection);
  if (!byScene) {
    sorted.set(collection, (byScene = new Map()));
    for (const one of Object.values(collection))
      (byScene.get(one.scene) ?? byScene.set(one.scene, []).get(one.scene))?.push(one);
  }
  return byScene.get(scene.id) ?? NONE;
}
