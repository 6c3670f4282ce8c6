/** The map's tools and zoom buttons. */
import { h } from "../core/dom.js";
import { humanize } from "../core/words.js";
import { button, iconButton, segmented } from "../ui/controls.js";
import { openMenu } from "../ui/dialogs.js";
import { AREA_SHAPES } from "./gestures.js";

const ZOOM_STEP = 1.3;

/** @param {Table} table @param {Scene} scene @param {import("./camera.js").Camera} camera @param {{tool: string, brush: number, follow: boolean}} kit */
export function toolbar(table, scene, camera, kit) {
  /** @param {string} id @param {string} icon @param {string} label */
  const tool = (id, icon, label) =>
    iconButton(icon, label, () => (kit.tool = id), { "aria-pressed": kit.tool === id });
  const [shape, fog] = [AREA_SHAPES.includes(kit.tool), kit.tool === "cover" || kit.tool === "lift"];
  /** @param {boolean} cover */
  const everywhere = (cover) => () => table.send("fog.paint", { scene: scene.id, cover });
  return [
    table.plays &&
      h(
        ".map-tools",
        { role: "toolbar", "aria-label": "Map tools" },
        tool("move", "pointer", "Move"),
        table.isGm && tool("select", "square", "Select several"),
        tool("target", "target", "Target"),
        iconButton(
          shape ? kit.tool : "cone",
          "Area template",
          (_, anchor) =>
            openMenu(
              anchor,
              AREA_SHAPES.map((id) => ({ label: humanize(id), icon: id, run: () => (kit.tool = id) })),
            ),
          { "aria-pressed": shape },
        ),
        tool("ruler", "ruler", "Measure"),
        tool("ping", "ping", "Ping"),
        table.isGm &&
          iconButton("fog", "Fog", () => (kit.tool = scene.fog.length ? "lift" : "cover"), {
            "aria-pressed": fog,
          }),
      ),
    shape && h(".map-options", "Drag from where it starts to how far it reaches."),
    table.isGm &&
      fog &&
      h(
        ".map-options",
        segmented(
          "Fog",
          [
            ["cover", "Cover"],
            ["lift", "Lift"],
          ],
          kit.tool,
          (id) => (kit.tool = id),
        ),
        segmented(
          "Brush size",
          [
            [1, "1"],
            [3, "3"],
            [5, "5"],
          ],
          kit.brush,
          (size) => (kit.brush = size),
        ),
        button("Cover all", everywhere(true), { small: true }),
        button("Lift all", everywhere(false), { small: true }),
      ),
    h(
      ".map-zoom",
      iconButton("eye", "Follow the action", () => void (kit.follow = !kit.follow), {
        "aria-pressed": kit.follow,
      }),
      iconButton("minus", "Zoom out", () => camera.zoomBy(1 / ZOOM_STEP)),
      iconButton("plus", "Zoom in", () => camera.zoomBy(ZOOM_STEP)),
      iconButton("fit", "Fit the map", () => camera.fit(scene)),
    ),
  ];
}
