/** The map's tools and zoom buttons. */
import { h } from "../core/dom.js";
import { humanize, t } from "../core/words.js";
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
              AREA_SHAPES.map((id) => ({ label: t(humanize(id)), icon: id, run: () => (kit.tool = id) })),
            ),
          { "aria-pressed": shape },
        ),
        tool("ruler", "ruler", t("Measure")),
        tool("ping", "ping", t("Ping")),
        table.isGm &&
          iconButton("fog", t("Fog"), () => (kit.tool = scene.fog.length ? "lift" : "cover"), {
            "aria-pressed": fog,
          }),
      ),
    shape && h(".map-options", t("Drag from where it starts to how far it reaches.")),
    table.isGm &&
      fog &&
      h(
        ".map-options",
        segmented(
          t("Fog"),
          [
            ["cover", t("Cover")],
            ["lift", t("Lift")],
          ],
          kit.tool,
          (id) => (kit.tool = id),
        ),
        segmented(
          t("Brush size"),
          [
            [1, "1"],
            [3, "3"],
            [5, "5"],
          ],
          kit.brush,
          (size) => (kit.brush = size),
        ),
        button(t("Cover all"), everywhere(true), { small: true }),
        button(t("Lift all"), everywhere(false), { small: true }),
      ),
    h(
      ".map-zoom",
      iconButton("eye", t("Follow the action"), () => void (kit.follow = !kit.follow), {
        "aria-pressed": kit.follow,
      }),
      iconButton("minus", t("Zoom out"), () => camera.zoomBy(1 / ZOOM_STEP)),
      iconButton("plus", t("Zoom in"), () => camera.zoomBy(ZOOM_STEP)),
      iconButton("fit", t("Fit the map"), () => camera.fit(scene)),
    ),
  ];
}
