/** Doors on the map, with a handle each. */
import { h, memo } from "../core/dom.js";
import { t } from "../core/words.js";
import { icon } from "../ui/icons.js";
import { linesPath, onScene, overlay, px } from "./measures.js";

/** @param {Json} wall */
export const isDoor = ({ kind }) => kind === "door" || kind === "secret";

/** A GM has the walls, and everyone else the doors that the party has seen. @param {Table} table @param {Event} event @returns {Json | undefined} */
export function doorOf(table, { target }) {
  const id = (target instanceof Element && target.closest("[data-door]")?.getAttribute("data-door")) || "";
  return table.view.walls?.[id] ?? table.view.doors?.[id];
}

/** @param {Table} table @param {Json} door */
export const swing = (table, { id, open }) => table.send("door.set", { wall: id, open: !open });

/** @param {Table} table @param {Json} door @returns {MenuItems} */
export function doorMenu(table, door) {
  const { id, open, locked, kind, revealed } = door;
  /** @param {Json} change */
  const set = (change) => () => table.send("door.set", { wall: id, ...change });
  return [
    { label: open ? t("Close the door") : t("Open the door"), icon: "door", run: () => swing(table, door) },
    table.isGm && {
      label: locked ? t("Unlock the door") : t("Lock the door"),
      icon: locked ? "unlock" : "lock",
      run: set({ locked: !locked }),
    },
    table.isGm &&
      kind === "secret" &&
      !open && {
        label: revealed ? t("Hide from players") : t("Reveal to players"),
        icon: revealed ? "hidden" : "eye",
        run: set({ revealed: !revealed }),
      },
  ];
}

/** @param {Point[]} points @returns {Point} */
function middle(points) {
  /** @param {number} axis */
  const along = (axis) => points.map((point) => point[axis]);
  const [xs, ys] = [along(0), along(1)];
  return [(Math.min(...xs) + Math.max(...xs)) / 2, (Math.min(...ys) + Math.max(...ys)) / 2];
}

/**
 * From far out a handle covers half of the token beside it, and all of one in a wide doorway. So a press on it
 * is also on that token, and on the token alone unless the door is nearer.
 * @param {Table} table @param {Scene} scene @param {Json} door @param {Point} at
 */
export function underHandle(table, scene, door, at) {
  /** @param {Token} token */
  const half = (token) => (table.view.creatures[token.creature]?.size ?? 0) / 2;
  /** From the token's middle to the press. @param {Token} token */
  const offset = (token) => at.map((along, axis) => Math.abs(along - (token.at[axis] + half(token))));
  const token = table
    .all("tokens")
    .findLast((one) => one.scene === scene.id && Math.max(...offset(one)) < half(one));
  const [x, y] = middle(door.points);
  const nearer = token && Math.hypot(...offset(token)) <= Math.hypot(at[0] - x, at[1] - y);
  return nearer ? { token } : { token, door };
}

/** @param {Json} door */
function handle({ id, points, open, locked, kind, revealed }) {
  const [[x, y], secret] = [middle(points), kind === "secret" && !revealed];
  const closed = secret ? t("Secret door") : t("Closed door");
  const label = open ? t("Open door") : locked ? t("Locked door") : closed;
  return h(
    "button.door",
    {
      key: id,
      "data-door": id,
      "aria-label": label,
      class: { open, secret },
      style: { left: px(x), top: px(y) },
    },
    icon(open ? "doorway" : locked ? "lock" : secret ? "secret" : "door"),
  );
}

/** @param {Table} table @param {Scene} scene */
export function doors(table, scene) {
  const [walls, seen] = [onScene(table, "walls", scene), onScene(table, "doors", scene)];
  /** @param {(all: Json[]) => Child} draw */
  const drawn = (draw) => () => draw([...walls.filter(isDoor), ...seen]);
  return {
    leaves: memo(
      "doors",
      [scene.cols, scene.rows, walls, seen],
      drawn((all) => {
        /** @param {(door: Json) => unknown} which */
        const d = (which) => linesPath(all.filter(which).map(({ points }) => points));
        /** A secret door can be a whole block of rock, which leaves a passage. @param {Json} door */
        const isBlock = ({ points }) => points.length > 3 && String(points[0]) === String(points.at(-1));
        const shut = d((door) => !door.open && (door.kind !== "secret" || door.revealed));
        return overlay(
          scene,
          h("path.passage", { d: d((door) => door.open && isBlock(door)) }),
          h("path.door-leaf.edge", { d: shut }),
          h("path.door-leaf", { d: shut }),
          h("path.door-leaf.secret", { d: d((door) => door.kind === "secret" && !door.revealed) }),
        );
      }),
    ),
    handles: memo(
      "handles",
      [walls, seen],
      drawn((all) => h(".doors", all.map(handle))),
    ),
  };
}
