/** The battle map: it turns pointers and keys into gestures, and draws the scene under the camera. */
import { component, h, redraw } from "../core/dom.js";
import { Refusal } from "../core/feedback.js";
import { t } from "../core/words.js";
import { button, empty } from "../ui/controls.js";
import { openMenu } from "../ui/dialogs.js";
import { creatureMenu } from "../table/creatures/creature-parts.js";
import {
  activeIds,
  focus,
  openSheet,
  targetedIds,
  toggleTarget,
  viewedScene,
} from "../table/creatures/selection.js";
import { takesEntries } from "../table/library.js";
import { Camera, clampTo } from "./camera.js";
import { doorMenu, doorOf, doors, swing, underHandle } from "./doors.js";
import { BUILDING, Draft, WRITING } from "./draft.js";
import { reachOf } from "./drafting.js";
import { marks, tokenView } from "./drawing.js";
import { FOGGING, isExploring } from "./fog.js";
import { Framing } from "./framing.js";
import { ground } from "./ground.js";
import { drawings, inHand, plan } from "./plan.js";
import { Spyglass, sensesMenu } from "./senses.js";
import { AREA_SHAPES, beginGesture, moveTokens, movingWith, panning, selectToken } from "./gestures.js";
import { importMap, newScene, sceneBar } from "./scenes.js";
import { mapLayers } from "./layers.js";
import { Signals } from "./signals.js";
import { toolbar } from "./toolbar.js";

const TAP_PIXELS = 5;
/** Below this, a token is too small for its details to be read. */
const FAR_ZOOM = 0.16;
/** While the map is only slid about, the page is drawn no more often than this. */
const SLIDING_MS = 200;
/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @typedef {{table: Table, direct?: (scene: Scene, camera: Camera) => void}} MapProps With `direct`, that aims the camera, and there are no tools. */

export const battleMap = component((/** @type {MapProps} */ { table }, onRemove) => {
  const camera = new Camera();
  const signals = new Signals(table);
  const framing = new Framing(table, camera);
  /** @type {Map<string, Draft>} */
  const drafts = new Map();
  /** @param {Scene} scene */
  const draftOf = ({ id }) =>
    /** @type {Draft} */ (drafts.get(id) ?? drafts.set(id, new Draft(table, id)).get(id));
  /** @type {import("./types.js").Kit} */
  const kit = {
    tool: "move",
    take(tool) {
      kit.tool = tool;
      for (const draft of drafts.values())
        Object.assign(draft, { picked: [], chain: undefined, hover: undefined });
    },
    brush: 3,
    follow: table.you.role === "spectator",
    spyglass: new Spyglass(),
  };
  const drafting = () => table.isGm && (BUILDING.includes(kit.tool) || WRITING.includes(kit.tool));
  /** @type {Map<number, Point>} */
  const pointers = new Map();
  /** @type {import("./types.js").Gesture | undefined} */
  let gesture;
  let travelled = 0;
  let drawnAt = 0;
  /** Pointer capture hides the token from a later double click. @type {Token | undefined} */
  let pressed;
  onRemove(signals.stop);

  /** @param {Event} event @returns {Token | undefined} */
  const tokenOf = ({ target }) =>
    table.view.tokens[
      (target instanceof Element && target.closest("[data-token]")?.getAttribute("data-token")) || ""
    ];

  /** @param {Scene} scene @param {MouseEvent} event @returns {{token?: Token, door?: Json}} */
  function meantBy(scene, event) {
    const door = doorOf(table, event);
    return door ? underHandle(table, scene, door, camera.cellAt(event)) : { token: tokenOf(event) };
  }

  /** @param {Scene} scene */
  const aimCamera = (scene) => framing.aim(scene, kit.follow, pointers.size > 0);

  /** @param {Scene} scene @returns {Props} */
  const handlers = (scene) => ({
    ref(frame) {
      camera.frame = frame;
      const sizes = new ResizeObserver(redraw);
      sizes.observe(frame);
      return () => sizes.disconnect();
    },
    onpointerdown(event, frame) {
      if (event.button === 2) return;
      frame.setPointerCapture(event.pointerId);
      pointers.set(event.pointerId, [event.clientX, event.clientY]);
      const pans = pointers.size > 1 || event.button === 1;
      travelled = pans ? Infinity : 0;
      const { token, door } = meantBy(scene, event);
      pressed = door ? undefined : token;
      signals.release();
      gesture = pans
        ? panning({ camera })
        : beginGesture(event.altKey ? "ping" : kit.tool, {
            table,
            scene,
            camera,
            signals,
            at: camera.cellAt(event),
            token,
            door,
            draft: draftOf(scene),
            adding: event.shiftKey,
            brush: kit.brush,
          });
    },
    onpointermove(event, frame) {
      const before = pointers.get(event.pointerId);
      if (!before && drafting() && ["room", "wall"].includes(kit.tool)) {
        const draft = draftOf(scene);
        const was = String(draft.hover);
        draft.hover = draft.snapped(scene, camera.cellAt(event), reachOf(camera));
        return was !== String(draft.hover);
      }
      if (!before || !gesture) return false;
      const { sketch } = gesture;
      draftOf(scene).hover = undefined;
      const [dx, dy] = [event.clientX - before[0], event.clientY - before[1]];
      pointers.set(event.pointerId, [event.clientX, event.clientY]);
      const [other] = [...pointers].filter(([id]) => id !== event.pointerId).map(([, at]) => at);
      if (other)
        camera.zoomBy(
          Math.hypot(event.clientX - other[0], event.clientY - other[1]) /
            (Math.hypot(before[0] - other[0], before[1] - other[1]) || 1),
          { clientX: other[0], clientY: other[1] },
        );
      travelled += Math.hypot(dx, dy);
      if (travelled > TAP_PIXELS)
        gesture.move?.(camera.cellAt(event), [dx / pointers.size, dy / pointers.size]);
      if (other || gesture.sketch !== sketch || event.timeStamp - drawnAt > SLIDING_MS) return true;
      frame.firstElementChild.style.transform = camera.transform;
      return false;
    },
    async onpointerup(event) {
      const ending = gesture;
      if (!pointers.delete(event.pointerId) || pointers.size) return;
      if (AREA_SHAPES.includes(kit.tool) || kit.tool === "select") kit.tool = "move";
      try {
        // The sketch stays until the answer, so that a dropped token does not jump back meanwhile.
        await (travelled > TAP_PIXELS ? ending?.drop?.() : ending?.tap?.());
      } finally {
        if (gesture === ending) stop();
      }
    },
    onpointercancel() {
      pointers.clear();
      stop();
    },
    onwheel(event) {
      event.preventDefault();
      camera.zoomBy(Math.exp(-event.deltaY * (event.ctrlKey ? 0.01 : 0.0015)), event);
    },
    // A pointer opens a door by its gesture, and a key by this.
    onclick: (event) =>
      event.detail === 0 && doorOf(table, event) && swing(table, doorOf(table, event) ?? {}),
    ondblclick: () => pressed && !drafting() && openSheet(pressed.creature),
    oncontextmenu(event) {
      event.preventDefault();
      const { token: under, door } = meantBy(scene, event);
      const token = door ? undefined : under;
      draftOf(scene).chain = undefined;
      if (!token && !(door && table.plays)) return;
      pointers.clear(); // A long touch opens the menu in place of the drag that it began.
      stop();
      if (!token) return openMenu(/** @type {HTMLElement} */ (event.target), doorMenu(table, door ?? {}));
      const ids = focus.selected.includes(token.creature) ? focus.selected : [token.creature];
      openMenu(/** @type {HTMLElement} */ (event.target), [
        table.plays && {
          label: t("Target or untarget"),
          icon: "target",
          run: () => toggleTarget(table, token.creature),
        },
        ...sensesMenu(table, scene, token, ids, kit.spyglass),
        ...creatureMenu(table, ids),
      ]);
    },
    onkeydown(event) {
      const [token, step] = [tokenOf(event), ARROWS[event.key]];
      const draft = draftOf(scene);
      if (event.key === "Escape") {
        kit.take(draft.chain ? kit.tool : "move");
        kit.spyglass.token = undefined;
        return (focus.selected = []);
      }
      if (drafting() && (event.key === "Delete" || event.key === "Backspace")) return draft.remove();
      if (token && event.key === "t" && table.plays) return toggleTarget(table, token.creature);
      if (token && (event.key === "Enter" || event.key === " ")) return selectToken(token, event.shiftKey);
      if (!step) return false;
      event.preventDefault();
      const moving = token ? movingWith(table, token) : [];
      return moving.length
        ? moveTokens(table, scene, moving, step)
        : camera.pan(-40 * step[0], -40 * step[1]);
    },
    ...takesEntries((entry, event) => {
      if (entry.kind !== "monster")
        throw new Refusal(
          "bad_request",
          t("Only monsters go on the map. Drop {name} on a sheet.", { name: entry.name }),
        );
      const [x, y] = camera.cellAt(event);
      return table.send("creature.spawn", {
        entry: entry.id,
        scene: scene.id,
        at: clampTo(scene, [Math.floor(x), Math.floor(y)]),
      });
    }),
  });

  /** Also from the tools' buttons. @param {Scene} scene @param {KeyboardEvent} event */
  function undoKey(scene, { key, ctrlKey, metaKey, shiftKey, target }) {
    const fogging = FOGGING.includes(kit.tool) && !isExploring(scene, kit.tool);
    const steps = drafting() ? draftOf(scene) : fogging && draftOf(scene).fog;
    const asked = (ctrlKey || metaKey) && key.toLowerCase() === "z" && !(target instanceof HTMLInputElement);
    return steps && asked && steps.travel(!shiftKey);
  }

  function stop() {
    signals.release();
    gesture = undefined;
  }

  /** @param {Scene} scene */
  function world(scene) {
    const sketch = gesture?.sketch ?? {};
    const passing = table.past
      ? []
      : [...signals.shown.values()].filter((signal) => signal.scene === scene.id);
    const held = { ...Object.fromEntries(passing.map(({ token, at }) => [token, at])), ...sketch.held };
    const [active, targeted, aimedAt] = [
      activeIds(table),
      targetedIds(table),
      table.all("aims").flatMap((aim) => aim.creatures),
    ];
    const tokens = table
      .all("tokens")
      .filter((token) => token.scene === scene.id && table.view.creatures[token.creature])
      .sort((a, b) => a.seq - b.seq || a.id.localeCompare(b.id));
    const { leaves, handles } = doors(table, scene);
    drawnAt = performance.now();
    return h(
      ".world",
      {
        class: { gliding: kit.follow && !gesture, gripped: pointers.size === 1, far: camera.zoom < FAR_ZOOM },
        style: {
          transform: camera.transform,
          "--zoom": camera.zoom,
        },
      },
      ground(table, scene, camera, kit.spyglass.outline(table, scene)),
      leaves,
      drawings(table, scene),
      h(
        ".layers",
        mapLayers.map((layer) => layer(table, scene, camera)),
      ),
      h(
        ".tokens",
        tokens.map((token) => {
          const id = token.creature;
          return tokenView(token, table.view.creatures[id], held[token.id] ?? token.at, {
            selected: focus.selected.includes(id),
            active: active.includes(id),
            targeted: targeted.includes(id),
            threatened: aimedAt.includes(id),
            lit: focus.hovered === id,
            held: Boolean(sketch.held?.[token.id]),
          });
        }),
      ),
      drafting()
        ? [BUILDING.includes(kit.tool) && plan(table, scene), inHand(scene, draftOf(scene), sketch.parts)]
        : handles,
      marks(table, scene, sketch, passing),
    );
  }

  return ({ direct }) => {
    const scene = viewedScene(table);
    if (scene) (direct ?? aimCamera)(scene, camera);
    return h(
      ".battle-map",
      {
        class: { gm: table.you.role === "gm", night: scene?.sight && table.you.role !== "gm" },
        onkeydown: (event) => scene && undoKey(scene, event),
      },
      scene
        ? [
            h(
              ".map-frame",
              {
                tabindex: 0,
                role: "group",
                "aria-label": t("Map: {name}", { name: scene.name }),
                "data-tool": kit.tool,
                ...handlers(scene),
              },
              world(scene),
            ),
            !direct && toolbar(table, scene, camera, kit, draftOf(scene)),
          ]
        : empty(
            "map",
            table.isGm
              ? t("No map is showing. Make a scene from a picture or a plain grid, or play without one.")
              : t("The GM is not showing a map."),
            table.isGm && button(t("New scene"), () => newScene(table), { icon: "plus", primary: true }),
            table.isGm &&
              table.view.walls &&
              button(t("Import a map"), () => importMap(table), { icon: "upload" }),
          ),
      table.isGm && sceneBar(table, scene),
    );
  };
});
