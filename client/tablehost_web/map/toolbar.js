/** The map's tools and zoom buttons. */
import { h } from "../core/dom.js";
import { humanize, t } from "../core/words.js";
import { button, iconButton, segmented } from "../ui/controls.js";
import { openMenu } from "../ui/dialogs.js";
import { ownCreatures } from "../table/creatures/selection.js";
import { draftBar, undoButtons } from "./draft-bar.js";
import { BUILDING, WRITING } from "./draft.js";
import { FOGGING, isExploring, mayShowAll } from "./fog.js";
import { knownPart } from "./framing.js";
import { AREA_SHAPES } from "./gestures.js";
import { onScene } from "./measures.js";
import { carriesLight, toggleLight } from "./senses.js";

/** @typedef {import("./types.js").Kit} Kit */

const ZOOM_STEP = 1.3;

/** Buttons that later folders add to the map's tools. What they draw and catch goes in `mapLayers`. @type {((table: Table, scene: Scene) => Child)[]} */
export const mapTools = [];

/** @param {Table} table @param {Scene} scene @param {import("./camera.js").Camera} camera @param {Kit} kit @param {import("./draft.js").Draft} draft */
export function toolbar(table, scene, camera, kit, draft) {
  /** @param {string} id @param {string} icon @param {string} label */
  const tool = (id, icon, label) =>
    iconButton(icon, label, () => kit.take(id), { "aria-pressed": kit.tool === id });
  const [shape, building, writing] = [AREA_SHAPES, BUILDING, WRITING].map((ids) => ids.includes(kit.tool));
  const fog = FOGGING.includes(kit.tool);
  const spied = table.view.tokens[kit.spyglass.token ?? ""];
  const own = ownCreatures(table).flatMap(({ id }) => (table.view.tokens[`${scene.id}.${id}`] ? [id] : []));
  /** A second click puts the tool away. @param {string} icon @param {string} label @param {boolean} on @param {string} first */
  const group = (icon, label, on, first) =>
    iconButton(icon, label, () => kit.take(on ? "move" : first), { "aria-pressed": on });
  const lifter = hasRooms(table, scene) ? "reveal" : "lift";
  return [
    table.plays &&
      h(
        ".map-tools",
        { role: "toolbar", "aria-label": t("Map tools") },
        tool("move", "pointer", t("Move")),
        table.isGm && tool("select", "square", t("Select several")),
        tool("target", "target", t("Target")),
        iconButton(
          shape ? kit.tool : "cone",
          t("Area template"),
          (_, anchor) =>
            openMenu(
              anchor,
              AREA_SHAPES.map((id) => ({ label: t(humanize(id)), icon: id, run: () => kit.take(id) })),
            ),
          { "aria-pressed": shape },
        ),
        tool("ruler", "ruler", t("Measure")),
        tool("ping", "ping", t("Ping")),
        table.isGm && group("fog", t("Fog"), fog, scene.fog.length || scene.sight ? lifter : "cover"),
        table.isGm &&
          table.view.walls && [
            group("wall", t("Walls and light"), building, "room"),
            group("edit", t("Draw and write"), writing, "pen"),
          ],
        mapTools.map((more) => more(table, scene)),
        scene.dark &&
          own.length > 0 &&
          iconButton("flame", t("Carry a light"), () => toggleLight(table, own), {
            "aria-pressed": carriesLight(table, own),
          }),
      ),
    shape && h(".map-options", t("Drag from where it starts to how far it reaches.")),
    table.isGm && fog && fogBar(table, scene, kit, draft.fog),
    table.isGm && (building || writing) && draftBar(table, scene, kit, draft),
    spied &&
      kit.tool === "move" &&
      h(
        ".map-options",
        t("Through the eyes of {name}", { name: table.view.creatures[spied.creature].name }),
        button(t("Done"), () => (kit.spyglass.token = undefined), { small: true }),
      ),
    h(
      ".map-zoom",
      iconButton("eye", t("Follow the action"), () => void (kit.follow = !kit.follow), {
        "aria-pressed": kit.follow,
      }),
      iconButton("minus", t("Zoom out"), () => camera.zoomBy(1 / ZOOM_STEP)),
      iconButton("plus", t("Zoom in"), () => camera.zoomBy(ZOOM_STEP)),
      iconButton("fit", t("Fit the map"), () => camera.fit(knownPart(table, scene))),
    ),
  ];
}

/** @param {Table} table @param {Scene} scene @param {Kit} kit @param {import("./steps.js").Steps} strokes */
function fogBar(table, scene, kit, strokes) {
  const byRoom = kit.tool === "reveal" || kit.tool === "forget";
  const hiding = kit.tool === "cover" || kit.tool === "forget";
  const exploring = isExploring(scene, kit.tool);
  /** @param {boolean} room @param {boolean} hide */
  const take = (room, hide) => kit.take(room ? (hide ? "forget" : "reveal") : hide ? "cover" : "lift");
  /** @param {boolean} cover */
  const everywhere = (cover) => async () => {
    if (!cover && !(await mayShowAll(table, scene.id))) return;
    if (exploring) return table.send(cover ? "room.forget" : "room.reveal", { scene: scene.id });
    await strokes.take("fog.paint", { cover });
    if (cover) take(!scene.sight && hasRooms(table, scene), false); // Nothing is left to cover.
  };
  /** @type {[number, string][]} */
  const rooms = hasRooms(table, scene) ? [[0, t("Room")]] : [];
  return h(
    ".map-options",
    segmented(
      t("Fog"),
      [
        [true, exploring ? t("Forget") : t("Cover")],
        [false, exploring ? t("Reveal") : t("Lift")],
      ],
      hiding,
      (hide) => take(byRoom, hide),
    ),
    segmented(t("Brush size"), [...rooms, [1, "1"], [3, "3"], [5, "5"]], byRoom ? 0 : kit.brush, (size) => {
      kit.brush = size || kit.brush;
      take(!size, hiding);
    }),
    h(
      ".row",
      button(exploring ? t("Forget all") : t("Cover all"), everywhere(true), { small: true }),
      button(exploring ? t("Reveal all") : t("Lift all"), everywhere(false), { small: true }),
      !exploring && undoButtons(strokes),
    ),
  );
}

/** @param {Table} table @param {Scene} scene */
const hasRooms = (table, scene) => scene.sight || onScene(table, "walls", scene).length > 0;
