/** What a press does with each of a GM's drawing tools. */
import { Refusal } from "../core/feedback.js";
import { t } from "../core/words.js";
import { toggled } from "../ui/controls.js";
import { openForm } from "../ui/dialogs.js";
import { textField } from "../ui/fields.js";
import { CELL } from "./camera.js";
import { onScene } from "./measures.js";

/** @typedef {import("./types.js").Press} Press @typedef {import("./types.js").Gesture} Gesture */

const REACH_PIXELS = 14;
/** In cells. Stored points are rounded. */
const ON_A_WALL = 0.02;
const MOST_PEN_POINTS = 2000;

/** How near counts as on something, in cells. @param {import("./camera.js").Camera} camera */
export const reachOf = (camera) => REACH_PIXELS / CELL / camera.zoom;
/** @param {Point} a @param {Point} b */
const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
/** @param {Point} a @param {Point} b @param {number} share @returns {Point} */
const between = (a, b, share) => [a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share];
/** @param {Point} a @param {Point} b @returns {Point[]} */
export const around = (a, b) => [a, [b[0], a[1]], b, [a[0], b[1]], a];

/** The piece of a line that is nearest to a place, and how far along it that place lies. @param {Point[]} points @param {Point} at */
function nearestPiece(points, at) {
  let best = { a: points[0], b: points[0], share: 0, distance: apart(points[0], at) };
  points.slice(1).forEach((b, index) => {
    const a = points[index];
    const along = ((at[0] - a[0]) * (b[0] - a[0]) + (at[1] - a[1]) * (b[1] - a[1])) / (apart(a, b) ** 2 || 1);
    const share = Math.max(0, Math.min(along, 1));
    const distance = apart(between(a, b, share), at);
    if (distance < best.distance || !index) best = { a, b, share, distance };
  });
  return best;
}

/** @param {Json} part @param {Point} at */
function distanceTo({ shape, points, text, at: place }, at) {
  if (place) return Math.max(0, apart(place, at) - 0.3);
  if (shape === "circle") return Math.abs(apart(points[0], at) - apart(points[0], points[1]));
  if (shape === "label")
    return Math.max(
      0,
      Math.abs(at[0] - points[0][0]) - 0.14 * text.length,
      Math.abs(at[1] - points[0][1]) - 0.3,
    );
  return nearestPiece(shape === "box" ? around(points[0], points[1]) : points, at).distance;
}

/** A door lies on its wall, and wins. @param {Json[]} parts @param {Point} at @param {number} reach */
function partAt(parts, at, reach) {
  const near = parts.map((part) => ({
    part,
    distance: distanceTo(part, at) + (part.kind === "wall" ? 0.05 : 0),
  }));
  return near.filter(({ distance }) => distance < reach).sort((a, b) => a.distance - b.distance)[0]?.part;
}

/** One for each place, also while the first click of two is on its way. @param {Press} press @param {Point} at */
function placeLight({ table, scene, draft }, at) {
  const taken = [...onScene(table, "lights", scene), ...draft.onTheirWay.lights].map((light) =>
    String(light.at),
  );
  return taken.includes(String(at)) ? undefined : draft.edit({ lights: [{ at, radius: draft.radius }] });
}

/** @param {string} tool @param {Press} press @returns {Gesture} */
export function beginDrafting(tool, press) {
  const { draft, scene, camera, at } = press;
  /** @param {Point} place */
  const snapped = (place, step = 1) => draft.snapped(scene, place, reachOf(camera), step);
  const look = { colour: draft.colour, shared: draft.shared };
  /** @type {Gesture} */
  const panning = { sketch: {}, move: (_, by) => camera.pan(...by) };
  const start = snapped(at);
  if (tool.startsWith("pick")) return picking(press, panning);
  if (tool === "room")
    return stretching(draft, (to) => {
      const end = snapped(to);
      return (
        end[0] !== start[0] && end[1] !== start[1] && { walls: [{ points: around(start, end), floor: true }] }
      );
    });
  if (tool === "light")
    return {
      ...stretching(draft, (to) => ({
        lights: [{ at: snapped(at, 0.5), radius: Math.max(1, Math.round(apart(at, to))) }],
      })),
      tap: () => placeLight(press, snapped(at, 0.5)),
    };
  if (tool === "entrance")
    return { ...panning, tap: () => draft.edit({ set: { entrance: at.map(Math.floor) } }, "scene.edit") };
  if (tool === "label")
    return { ...panning, tap: () => writeLabel(draft, { shape: "label", points: [at], text: "", ...look }) };
  if (tool === "box" || tool === "ring")
    return stretching(draft, (to) => ({
      drawings: [{ shape: tool === "box" ? "box" : "circle", points: [at, to], ...look }],
    }));
  if (tool === "pen") {
    const points = [at];
    return stretching(draft, (to) => {
      if (apart(to, points[points.length - 1]) > reachOf(camera) / 4 && points.length < MOST_PEN_POINTS)
        points.push(to);
      return { drawings: [{ shape: "pen", points, ...look }] };
    });
  }
  return {
    ...stretching(draft, (to) => {
      const end = snapped(to);
      draft.chain = undefined;
      return (
        apart(start, end) > 0 && { walls: [{ points: [start, end], kind: tool, cuts: tool !== "wall" }] }
      );
    }),
    tap: () => (tool === "wall" ? goOn(draft, start) : cutOpening(press, tool)),
  };
}

/** A drag that makes something. @param {import("./draft.js").Draft} draft @param {(to: Point) => Json | false} make @returns {Gesture} */
function stretching(draft, make) {
  /** @type {Json | false} */
  let parts = false;
  return {
    sketch: {},
    move(to) {
      this.sketch = { parts: (parts = make(to)) || undefined };
    },
    drop: () => parts && draft.edit(parts),
  };
}

/** Each click adds a corner. One on the last ends the wall, and one on the first closes it to a room. @param {import("./draft.js").Draft} draft @param {Point} to */
async function goOn(draft, to) {
  const { chain } = draft;
  if (!chain || !apart(to, chain.points[chain.points.length - 1])) {
    draft.chain = chain ? undefined : { points: [to] };
    return;
  }
  const points = (chain.points = [...chain.points, to]);
  const floor = points.length > 3 && !apart(points[0], to);
  if (floor) draft.chain = undefined;
  chain.id ??= `w${Math.random().toString(16).slice(2, 14)}`;
  await draft.edit({ walls: [{ id: chain.id, points, floor }] });
}

/** One square of the wall under the pointer. @param {Press} press @param {string} kind */
function cutOpening({ table, scene, camera, draft, at }, kind) {
  const coming = draft.onTheirWay.walls
    .map((one) => ({ kind: "wall", ...one }))
    .filter(({ kind }) => kind === "wall");
  const wall = partAt([...onScene(table, "walls", scene), ...coming], at, Math.max(0.45, reachOf(camera)));
  if (!wall) throw new Refusal("bad_request", t("Click on a wall, or drag from one end to the other."));
  if (wall.kind !== "wall") return draft.edit({ walls: [{ ...wall, kind }] });
  const { a, b, share } = nearestPiece(wall.points, at);
  const length = apart(a, b);
  const wanted = draft.snap ? Math.floor(share * length) : share * length - 0.5;
  const from = Math.max(0, Math.min(wanted, length - 1));
  const points = [between(a, b, from / length), between(a, b, Math.min(1, (from + 1) / length))];
  return draft.edit({ walls: [{ points, kind, cuts: true }] });
}

/** @param {import("./draft.js").Draft} draft @param {Json} label */
export function writeLabel(draft, label) {
  const form = { ...label };
  openForm(
    t("Label"),
    t("Save"),
    () => textField(t("Text"), form, "text", { required: true, autofocus: true, maxlength: 200 }),
    () => draft.edit({ drawings: [form] }),
  );
}

/** The doors, windows and archways that would be left without a wall if these moved. @param {string[]} ids @param {Json[]} walls */
function openingsIn(ids, walls) {
  const picked = new Set(ids);
  const [moving, staying] = [true, false].map((wanted) =>
    walls.filter(({ id }) => picked.has(id) === wanted),
  );
  /** @param {Json} opening @param {Json[]} among */
  const isSetIn = ({ points }, among) =>
    among.some(
      (wall) =>
        wall.kind === "wall" &&
        points.every((/** @type {Point} */ point) => nearestPiece(wall.points, point).distance < ON_A_WALL),
    );
  return staying.filter((one) => one.kind !== "wall" && isSetIn(one, moving) && !isSetIn(one, staying));
}

/** Selects, and moves the selection or one corner of a selected wall. @param {Press} press @param {Gesture} panning @returns {Gesture} */
function picking({ table, scene, camera, draft, at, adding }, panning) {
  const all = ["walls", "lights", "drawings"].flatMap((name) => onScene(table, name, scene));
  const [reach, part] = [reachOf(camera), partAt(all, at, reachOf(camera) + 0.05)];
  if (!part && !adding) return { ...panning, tap: () => (draft.picked = []) };
  if (!part) {
    let corner = at;
    /** @param {Point} place */
    const inside = (place) =>
      [0, 1].every((axis) => (place[axis] - at[axis]) * (place[axis] - corner[axis]) <= 0);
    return {
      sketch: {},
      move(to) {
        this.sketch = { box: [at, (corner = to)] };
      },
      drop: () =>
        (draft.picked = all.filter((one) => (one.points ?? [one.at]).every(inside)).map(({ id }) => id)),
    };
  }
  const alone = draft.picked.length === 1 && draft.picked[0] === part.id;
  const corner =
    alone && part.kind && part.points.find((/** @type {Point} */ point) => apart(point, at) < reach);
  /** @type {Json[] | undefined} */
  let carried;
  return {
    ...stretching(draft, (to) => {
      if (!draft.picked.includes(part.id)) draft.picked = [part.id];
      carried ??= corner ? [] : openingsIn(draft.picked, onScene(table, "walls", scene));
      const per = !draft.snap || part.shape ? 100 : part.at ? 2 : 1;
      const [dx, dy] = [0, 1].map((axis) => Math.round((to[axis] - at[axis]) * per) / per);
      /** @param {Point} point */
      const moved = (point) => {
        if (corner) return apart(point, corner) ? point : draft.snapped(scene, to, reach);
        return [point[0] + dx, point[1] + dy];
      };
      /** @param {Json} one */
      const shifted = (one) =>
        one.at ? { ...one, at: moved(one.at) } : { ...one, points: one.points.map(moved) };
      const parts = draft.parts(shifted);
      return { ...parts, walls: [...parts.walls, ...carried.map(shifted)] };
    }),
    tap: () => (draft.picked = adding ? toggled(draft.picked, part.id) : [part.id]),
  };
}
