/** A GM's strokes of fog, and the question before the last of it lifts. */
import { t } from "../core/words.js";
import { confirmed } from "../ui/dialogs.js";
import { Steps } from "./steps.js";

export const FOGGING = ["cover", "lift", "reveal", "forget"];

/** With sight, rooms are explored or not. Fog lies on top of that, and is painted. @param {Scene} scene @param {string} tool */
export const isExploring = (scene, tool) => Boolean(scene.sight) && (tool === "reveal" || tool === "forget");

/** @param {Table} table @param {string} scene */
export const mayShowAll = async (table, scene) =>
  (table.live?.table.stage.scene !== scene && !table.awaits("scene.show")) ||
  confirmed(t("Show the players the whole map?"), t("They see it at once."), t("Show"));

/** Apart from the walls' steps, so that an undo in that tool never shows the players a room. @param {Table} table @param {string} scene */
export function fogSteps(table, scene) {
  return new Steps(
    table,
    scene,
    (_, { undo }) => undo && ["fog.paint", undo],
    ([, { cover, rows }]) => {
      const { fog, sight } = table.live?.scenes[scene] ?? { fog: [], sight: false };
      const left = fog.some((row, y) => BigInt(`0x${row}`) & ~BigInt(`0x${rows[y] ?? 0}`));
      return cover || sight || left || !fog.length || mayShowAll(table, scene);
    },
  );
}
