/** What a press on the map does, by tool. Each gesture says how it moves and ends, and what to draw meanwhile. */
import { toast } from "../core/feedback.js";
import { t } from "../core/words.js";
import { toggled } from "../ui/controls.js";
import { focus, targetedIds, toggleTarget } from "../table/creatures/selection.js";
import { clampTo } from "./camera.js";
import { swing } from "./doors.js";
import { BUILDING, WRITING } from "./draft.js";
import { beginDrafting } from "./drafting.js";
import { Route } from "./walking.js";

/** @typedef {import("./types.js").Press} Press @typedef {import("./types.js").Gesture} Gesture */

export const AREA_SHAPES = ["circle", "square", "cone", "line"];

/** @param {Point} at @returns {Point} */
const middle = ([x, y]) => [Math.floor(x) + 0.5, Math.floor(y) + 0.5];

/** @param {string} tool @param {Press} press @returns {Gesture} */
export function beginGesture(tool, press) {
  const { table, token, door, at, scene, signals, draft } = press;
  if (!table.plays) return panning(press);
  if (BUILDING.includes(tool) || WRITING.includes(tool)) return beginDrafting(tool, press);
  if (tool === "reveal" || tool === "forget")
    return { ...panning(press), tap: () => draft.fog.take(`room.${tool}`, { at }) };
  if (door && tool === "move")
    return {
      ...(token ? beginGesture(tool, { ...press, door: undefined }) : panning(press)),
      tap: () => swing(table, door),
    };
  if (tool === "ruler") return measuring(press);
  if (tool === "cover" || tool === "lift") return fogging(press, tool === "cover");
  if (AREA_SHAPES.includes(tool)) return aiming(press, tool);
  if (tool === "ping")
    return { ...panning(press), tap: () => signals.send({ kind: "ping", scene: scene.id, at }) };
  if (token && tool === "move" && table.controls(table.view.creatures[token.creature].owner))
    return dragging(press, token);
  if (token) return { ...panning(press), tap: () => toggleTarget(table, token.creature) };
  if (press.adding || tool === "select") return boxing(press);
  return {
    ...panning(press),
    tap: () =>
      tool === "target" ? targetedIds(table).length && table.send("aim.set") : (focus.selected = []),
  };
}

/** @param {Pick<Press, "camera">} press @returns {Gesture} */
export const panning = ({ camera }) => ({ sketch: {}, move: (_, by) => camera.pan(...by) });

/** Selects a token's creature, alone or with the others. @param {Token} token @param {boolean} adding */
export function selectToken({ creature }, adding) {
  focus.selected = adding ? toggled(focus.selected, creature) : [creature];
  focus.opened = creature;
}

/** The token, and the selected ones that move with it. @param {Table} table @param {Token} token */
export function movingWith(table, token) {
  const ids = focus.selected.includes(token.creature) ? focus.selected : [token.creature];
  return ids
    .flatMap((id) => table.view.tokens[`${token.scene}.${id}`] ?? [])
    .filter(({ creature }) => table.controls(table.view.creatures[creature].owner));
}

/** @param {Table} table @param {Scene} scene @param {Token[]} tokens @param {Point} by */
export async function moveTokens(table, scene, tokens, [dx, dy]) {
  const { stopped = {} } = await table.send("token.move", {
    moves: tokens.map(({ id, at }) => ({
      token: id,
      to: clampTo(scene, [Math.round(at[0] + dx), Math.round(at[1] + dy)]),
    })),
  });
  const [reason] = Object.values(stopped);
  if (reason)
    toast(
      reason === "foe" ? t("You stop: something has come into view.") : t("That is as far as one move goes."),
    );
}

/** @param {Press} press @param {Token} token @returns {Gesture} */
function dragging({ table, scene, at, adding, signals }, token) {
  const tokens = movingWith(table, token);
  const half = table.view.creatures[token.creature].size / 2;
  /** @type {Point} */
  let by = [0, 0];
  const route = scene.sight && !table.isGm ? new Route(table, token) : undefined;
  return {
    sketch: {},
    move(to) {
      by = [to[0] - at[0], to[1] - at[1]];
      /** @type {Record<string, Point>} */
      const held = Object.fromEntries(tokens.map((one) => [one.id, [one.at[0] + by[0], one.at[1] + by[1]]]));
      const [x, y] = held[token.id];
      route?.aim(clampTo(scene, [Math.round(x), Math.round(y)]));
      this.sketch = {
        route,
        held,
        ruler: [
          [token.at[0] + half, token.at[1] + half],
          [Math.round(x) + half, Math.round(y) + half],
        ],
      };
      signals.hold({ kind: "drag", scene: scene.id, token: token.id, at: [x, y] });
    },
    drop: () => moveTokens(table, scene, tokens, by),
    tap: () => selectToken(token, adding),
  };
}

/** @param {Press} press @returns {Gesture} */
function boxing({ table, scene, at }) {
  let corner = at;
  /** @param {Token} token */
  const inside = (token) =>
    [0, 1].every(
      (axis) =>
        token.at[axis] + 0.5 >= Math.min(at[axis], corner[axis]) &&
        token.at[axis] + 0.5 <= Math.max(at[axis], corner[axis]),
    );
  return {
    sketch: {},
    move(to) {
      this.sketch = { box: [at, (corner = to)] };
    },
    drop: () =>
      (focus.selected = table
        .all("tokens")
        .filter((token) => token.scene === scene.id && inside(token))
        .map(({ creature }) => creature)),
  };
}

/** @param {Press} press @returns {Gesture} */
function measuring({ scene, at, signals }) {
  return {
    sketch: {},
    move(to) {
      this.sketch = { ruler: [middle(at), middle(to)] };
      signals.hold({ kind: "ruler", scene: scene.id, start: middle(at), at: middle(to) });
    },
  };
}

/** @param {Press} press @param {string} shape @returns {Gesture} */
function aiming({ table, scene, at }, shape) {
  const area = { scene: scene.id, shape, at: middle(at), to: middle(at) };
  return {
    sketch: {},
    move(to) {
      area.to = middle(to);
      this.sketch = { area, ruler: [area.at, area.to] };
    },
    drop: () => table.send("aim.set", { area }),
    tap: () => table.send("aim.set"),
  };
}

/** @param {Press} press @param {boolean} cover @returns {Gesture} */
function fogging({ draft, scene, at, brush }, cover) {
  /** @type {Map<string, Point>} */
  const painted = new Map();
  const reach = (brush - 1) / 2;
  let last = at;
  /** Fills in the cells between two pointer events, so that a quick stroke has no gaps. @param {Point} to */
  function stroke(to) {
    const steps = Math.ceil(2 * Math.hypot(to[0] - last[0], to[1] - last[1])) || 1;
    for (let step = 1; step <= steps; step++) {
      const [x0, y0] = [0, 1].map((axis) =>
        Math.floor(last[axis] + ((to[axis] - last[axis]) * step) / steps),
      );
      for (let x = Math.max(0, x0 - reach); x <= Math.min(scene.cols - 1, x0 + reach); x++)
        for (let y = Math.max(0, y0 - reach); y <= Math.min(scene.rows - 1, y0 + reach); y++)
          painted.set(`${x},${y}`, [x, y]);
    }
    last = to;
    return { cells: [...painted.values()] };
  }
  const paint = () => draft.fog.take("fog.paint", { cover, cells: [...painted.values()] });
  return {
    sketch: stroke(at),
    move(to) {
      this.sketch = stroke(to);
    },
    drop: paint,
    tap: paint,
  };
}
