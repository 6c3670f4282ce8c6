/** Drawings and labels, and the walls, lights and entrance that a GM sees while building. */
import { h, memo } from "../core/dom.js";
import { t } from "../core/words.js";
import { around } from "./drafting.js";
import { linesPath, onScene, overlay, px } from "./measures.js";

const WALL_KINDS = ["wall", "archway", "window", "door", "secret"];

/** @param {Json} drawing @param {boolean} mine Marks what the players do not get. */
function figure({ id, shape, points, text, colour, shared }, mine) {
  const [[x, y], to] = points;
  const look = { key: id, class: { private: mine && !shared }, style: { color: colour } };
  if (shape === "label")
    return h("text.written", { ...look, transform: `translate(${x} ${y}) scale(0.02)` }, text);
  if (shape === "circle")
    return h("circle.drawn", { ...look, cx: x, cy: y, r: Math.hypot(to[0] - x, to[1] - y) });
  return h("path.drawn", { ...look, d: linesPath([shape === "box" ? around([x, y], to) : points]) });
}

/** @param {Table} table @param {Scene} scene */
export function drawings(table, scene) {
  const all = onScene(table, "drawings", scene);
  return memo("drawings", [scene.cols, scene.rows, all], () =>
    overlay(
      scene,
      all.map((one) => figure(one, table.you.role === "gm")),
    ),
  );
}

/** @param {Json} parts As `map.edit` takes them. */
function outlines({ walls = [], lights = [] }) {
  return [
    lights.map((/** @type {Json} */ { at: [cx, cy], radius }) => [
      h("circle.light-reach", { cx, cy, r: radius }),
      h("circle.light-source", { cx, cy, r: 0.22 }),
    ]),
    WALL_KINDS.map((kind) => {
      const lines = walls.flatMap((/** @type {Json} */ wall) =>
        (wall.kind ?? "wall") === kind ? [wall.points] : [],
      );
      return h("path.planned", { "data-kind": kind, d: linesPath(lines) });
    }),
  ];
}

/** @param {Table} table @param {Scene} scene */
export function plan(table, scene) {
  const [walls, lights] = [onScene(table, "walls", scene), onScene(table, "lights", scene)];
  const [x, y] = scene.entrance?.map(Math.floor) ?? [];
  return [
    memo("plan", [scene.cols, scene.rows, walls, lights], () => overlay(scene, outlines({ walls, lights }))),
    scene.entrance && [
      overlay(scene, h("rect.entrance", { x: x + 0.1, y: y + 0.1, width: 0.8, height: 0.8, rx: 0.15 })),
      h(".map-label", { style: { left: px(x + 0.5), top: px(y) } }, t("Entrance")),
    ],
  ];
}

/** @param {Json} parts As `map.edit` takes them. */
const unsaved = (parts) => [
  outlines(parts),
  parts.drawings?.map((/** @type {Json} */ one) => figure(one, true)),
];

/** The selection, what is on its way, and what a gesture is about to make. @param {Scene} scene @param {import("./draft.js").Draft} draft @param {Json} [making] */
export function inHand(scene, draft, making) {
  const picked = draft.parts();
  const last = draft.chain?.points.at(-1);
  const corners = [...(picked.walls.length === 1 ? picked.walls[0].points : []), last, draft.hover];
  return overlay(
    scene,
    h(
      "g.picked",
      outlines(picked),
      picked.drawings.map((one) => figure({ ...one, colour: "#6fb1ff" }, false)),
    ),
    h("g.on-its-way", unsaved(draft.onTheirWay)),
    making && unsaved(making),
    last && draft.hover && outlines({ walls: [{ points: [last, draft.hover] }] }),
    h("path.corners", { d: corners.map((corner) => (corner ? `M${corner}h0` : "")).join("") }),
  );
}
