/** The tools and options for building a scene, and for drawing on it. */
import { h } from "../core/dom.js";
import { t } from "../core/words.js";
import { chip, iconButton, segmented, stepper } from "../ui/controls.js";
import { BUILDING, WRITING } from "./draft.js";
import { writeLabel } from "./drafting.js";

/** Each tool's icon, name and hint. @returns {Record<string, string[]>} */
function tools() {
  const pick = ["pointer", t("Select"), t("Click to select, and drag to move. Shift selects several.")];
  const opening = t("Click on a wall, or drag from one end to the other.");
  return {
    pick,
    room: ["room", t("Room"), t("Drag from one corner to the opposite one.")],
    wall: ["wall", t("Wall"), t("Drag a wall, or click corner by corner. Click the last again to end it.")],
    door: ["door", t("Door"), opening],
    window: ["window", t("Window"), opening],
    secret: ["secret", t("Secret door"), opening],
    archway: ["doorway", t("Archway"), opening],
    light: ["flame", t("Light source"), t("Click to place a light, or drag out how far it shines.")],
    entrance: ["flag", t("Entrance"), t("Click where the party arrives.")],
    "pick-drawing": pick,
    pen: ["edit", t("Pen"), t("Drag to draw.")],
    box: ["square", t("Box"), t("Drag from one corner to the opposite one.")],
    ring: ["circle", t("Circle"), t("Drag from the middle outwards.")],
    label: ["text", t("Label"), t("Click where the text goes.")],
  };
}

/** @param {Table} table @param {Scene} scene @param {import("./types.js").Kit} kit @param {import("./draft.js").Draft} draft */
export function draftBar(table, scene, kit, draft) {
  const [building, described] = [BUILDING.includes(kit.tool), tools()];
  const { lights, drawings } = draft.parts();
  /** An option holds for what is drawn next, and changes what is selected. @param {Json} option @param {string} kind */
  function choose(option, kind) {
    Object.assign(draft, option);
    const changed = draft.parts((part) => ({ ...part, ...option }))[kind];
    return changed.length ? draft.edit({ [kind]: changed }) : undefined;
  }
  /** @param {string} label @param {string} field */
  const toggle = (label, field) =>
    chip(label, scene[field], () =>
      table.send("scene.edit", { scene: scene.id, set: { [field]: !scene[field] } }),
    );
  const colours = {
    "#ffd166": t("Yellow"),
    "#ff6b5e": t("Red"),
    "#6ee7a0": t("Green"),
    "#7fc4ff": t("Blue"),
    "#ffffff": t("White"),
  };
  return h(
    ".map-options.draft-bar",
    h("p", h("b", described[kit.tool][1]), " ", described[kit.tool][2]),
    building && !scene.sight && h("p.muted", t("Walls and doors stop nobody until Line of sight is on.")),
    h(
      ".draft-tools",
      { role: "toolbar", "aria-label": building ? t("Walls and light") : t("Draw and write") },
      (building ? BUILDING : WRITING).map((id) =>
        iconButton(described[id][0], described[id][1], () => kit.take(id), {
          "aria-pressed": kit.tool === id,
        }),
      ),
    ),
    h(
      ".draft-tools",
      building && [
        toggle(t("Line of sight"), "sight"),
        scene.sight && toggle(t("Darkness"), "dark"),
        chip(t("Snap"), draft.snap, () => (draft.snap = !draft.snap)),
      ],
      (kit.tool === "light" || lights.length > 0) &&
        stepper(
          t("Radius"),
          lights[0]?.radius ?? draft.radius,
          (radius) => choose({ radius: Math.ceil(radius) }, "lights"),
          {
            min: 1,
            max: 200,
          },
        ),
      !building && [
        Object.entries(colours).map(([colour, name]) =>
          h("button.swatch", {
            "aria-label": name,
            "aria-pressed": colour === (drawings[0] ?? draft).colour,
            style: { color: colour },
            onclick: () => choose({ colour }, "drawings"),
          }),
        ),
        segmented(
          t("Who sees it"),
          [
            [false, t("Only GMs")],
            [true, t("Everyone")],
          ],
          (drawings[0] ?? draft).shared,
          (shared) => choose({ shared }, "drawings"),
        ),
      ],
      drawings.length === 1 &&
        drawings[0].shape === "label" &&
        iconButton("text", t("Change the text"), () => writeLabel(draft, drawings[0])),
      undoButtons(draft),
      kit.tool.startsWith("pick") &&
        iconButton("trash", t("Delete"), () => draft.remove(), { disabled: !draft.anyPicked }),
    ),
  );
}

/** @param {import("./steps.js").Steps} steps */
export const undoButtons = ({ undo, redo, done, undone }) => [
  iconButton("undo", t("Undo"), undo, { disabled: !done.length }),
  iconButton("redo", t("Redo"), redo, { disabled: !undone.length }),
];
