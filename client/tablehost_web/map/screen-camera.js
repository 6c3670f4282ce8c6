/** Where the TV looks: at the action, or where a GM's own map does. */
import { t } from "../core/words.js";
import { activeIds } from "../table/creatures/selection.js";
import { CELL } from "./camera.js";
import { mapLayers } from "./layers.js";

/** Squares from top to bottom, when the TV follows the action. */
const SPAN = 13;
const SETTLE_MS = 250;
const STORY_SECONDS = 600;
const steering = { on: false, said: "", timer: 0 };

/** Whoever acts, or else the hero who moved last. @param {Table} table @param {Scene} scene @returns {Point | undefined} */
function action(table, scene) {
  const heroes = table
    .all("tokens")
    .filter((token) => token.scene === scene.id && table.view.creatures[token.creature]?.kind === "hero");
  const token = table.view.tokens[`${scene.id}.${activeIds(table)[0]}`] ?? heroes.at(-1);
  return token && [token.at[0] + 0.5, token.at[1] + 0.5];
}

/**
 * With `inch`, the pixels to an inch, a square is an inch. Only a GM moves the map then: miniatures stand on it.
 * @param {Table} table @param {Scene} scene @param {import("./camera.js").Camera} camera @param {number} [inch]
 */
export function aimScreen(table, scene, camera, inch) {
  const [{ height }, asked] = [camera.box, table.past ? null : table.view.table.screen.camera];
  camera.fit(scene);
  if (inch) camera.zoom = inch / CELL;
  else camera.zoom = asked ? height / asked.span / CELL : Math.max(camera.zoom, height / SPAN / CELL);
  const middle = /** @type {Point} */ ([scene.cols / 2, scene.rows / 2]);
  const at = (!inch && action(table, scene)) || middle;
  if (asked) return camera.centre(asked.at);
  // With sight the scene's edge is as dark as the rest, and the party must stay clear of the handout.
  if (scene.sight) camera.watch(scene, at);
  else camera.aim(scene, at);
}

mapLayers.push((table, scene, camera) => {
  const { left, top, width, height } = camera.box;
  if (!steering.on || !table.isGm || !height || scene.id !== table.view.table.stage.scene) return null;
  const at = camera.cellAt({ clientX: left + width / 2, clientY: top + height / 2 });
  const look = { at, span: height / camera.zoom / CELL };
  if (String([at, look.span]) !== steering.said) {
    steering.said = String([at, look.span]);
    clearTimeout(steering.timer);
    // A camera far off the map is refused, and the TV stays where it is.
    steering.timer = setTimeout(() => table.send("screen.look", { camera: look }).catch(() => {}), SETTLE_MS);
  }
  return null;
});

/** For the table's menu. @param {Table} table @returns {MenuItems} */
export function screenMenu(table) {
  const { handout, camera, story } = table.view.table.screen;
  function release() {
    clearTimeout(steering.timer);
    steering.on = false;
    return table.send("screen.look");
  }
  if (!table.isGm) return [];
  return [
    handout && { label: t("TV: put the handout away"), icon: "close", run: () => table.send("screen.clear") },
    story &&
      table.now() - story.since < STORY_SECONDS && {
        label: t("TV: stop the story"),
        icon: "close",
        run: () => table.send("screen.clear"),
      },
    camera && { label: t("TV: follow the action"), icon: "dock", run: release },
    !steering.on &&
      table.view.table.stage?.scene && {
        label: t("TV: follow my view"),
        icon: "dock",
        run: () => void Object.assign(steering, { on: true, said: "" }),
      },
  ];
}
