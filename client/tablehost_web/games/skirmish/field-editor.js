/** Painting a scenario's battlefield, by click, drag, touch or keyboard. */
import { component, h } from "../../core/dom.js";
import { humanize } from "../../core/words.js";
import { button, stepper, spliced } from "../../ui/controls.js";
import { field, numberField, select } from "../../ui/fields.js";
import { icon } from "../../ui/icons.js";
import { board, isObjective, same, tileOf, zonesAt, zoom, zoomButton } from "./board.js";
import { TEAMS } from "./pieces.js";
import { errors } from "./team-editor.js";

/** @typedef {{draft: import("./screens.js").Draft, rules: Json, problems: import("./team-editor.js").Problem[]}} FieldEditorProps */

const OPEN = ".";
/** A fast drag is sampled this often, in pixels, so that it skips no tile. */
const SAMPLE = 8;
const STEPS_KEPT = 50;

/** @param {Json} content @param {string} tool A terrain letter, a team, `objective` or `eraser`. @param {Point} at */
function paint(content, tool, at, remove = false) {
  const [x, y] = at;
  if (tool === "eraser") {
    const top = isObjective(content, at) ? "objective" : (zonesAt(content, at)[0] ?? OPEN);
    paint(content, top, at, true);
  } else if (tool === "objective") {
    if (!remove) Object.assign(content, { objective: at, goal: "hold_objective" });
    else if (same(content.objective, at)) content.objective = null;
  } else if (TEAMS.includes(tool)) {
    for (const team of remove ? [tool] : TEAMS)
      content.zones[team] = content.zones[team].filter((/** @type {Point} */ tile) => !same(tile, at));
    if (!remove) content.zones[tool].push(at);
  } else content.terrain[y] = spliced([...content.terrain[y]], x, remove ? OPEN : tool).join("");
}

/** @param {Json} content @param {number} cols @param {number} rows */
function resize(content, cols, rows) {
  /** @param {Point} tile */
  const fits = ([x, y]) => x >= 0 && y >= 0 && x < cols && y < rows;
  content.terrain = Array.from({ length: rows }, (_, y) =>
    (content.terrain[y] ?? "").padEnd(cols, OPEN).slice(0, cols),
  );
  for (const team of TEAMS) content.zones[team] = content.zones[team].filter(fits);
  if (content.objective && !fits(content.objective)) content.objective = null;
}

export const fieldEditor = component((/** @type {FieldEditorProps} */ { draft }) => {
  const { content } = draft;
  let tool = "F";
  /** @type {{from: Point, before: string, painted: Set<string>} | undefined} */
  let stroke;
  /** On a zoomed board a finger's drag scrolls, so only its tap paints. */
  let panning = false;

  const snapshot = () => JSON.stringify(content, ["terrain", "zones", ...TEAMS, "goal", "objective"]);
  const undo = () => void Object.assign(content, JSON.parse(draft.past?.pop() ?? "{}"));
  /** @param {string} before */
  function commit(before) {
    if (before !== snapshot()) draft.past = [...(draft.past ?? []), before].slice(-STEPS_KEPT);
  }
  /** @param {() => void} work */
  function change(work) {
    const before = snapshot();
    work();
    commit(before);
  }

  /** @param {PointerEvent} event */
  function extend({ clientX, clientY, shiftKey }) {
    if (!stroke) return false;
    const [x, y] = stroke.from;
    const samples = Math.ceil(Math.hypot(clientX - x, clientY - y) / SAMPLE) || 1;
    for (let sample = 1; sample <= samples; sample++) {
      const share = sample / samples;
      const at = tileOf(document.elementFromPoint(x + share * (clientX - x), y + share * (clientY - y)));
      if (!at || stroke.painted.has(String(at))) continue;
      stroke.painted.add(String(at));
      paint(content, tool, at, shiftKey);
    }
    stroke.from = [clientX, clientY];
    return true;
  }

  /** @type {Props} */
  const painting = {
    onpointerdown(event, tiles) {
      panning = zoom.on && event.pointerType === "touch";
      if (event.button !== 0 || stroke || panning) return;
      tiles.setPointerCapture(event.pointerId);
      stroke = { from: [event.clientX, event.clientY], before: snapshot(), painted: new Set() };
      extend(event);
    },
    onpointermove: (event) => event.isPrimary && extend(event),
    onlostpointercapture() {
      if (stroke) commit(stroke.before);
      stroke = undefined;
    },
  };

  /** @param {string} name @param {string} label @param {Child} swatch @param {string} [tip] */
  const toolButton = (name, label, swatch, tip) =>
    button([swatch, label], () => void (tool = name), { "aria-pressed": tool === name, "data-tip": tip });
  /** @param {Props} attributes */
  const swatch = (attributes) => h("i.square.swatch", { "aria-hidden": true, ...attributes });

  return ({ rules, problems }) => {
    const [cols, rows] = [content.terrain[0].length, content.terrain.length];
    const sides = { min: rules.sides[0], max: rules.sides[1] };
    return h(
      ".field-editor",
      {
        onkeydown(event) {
          const typing = event.target instanceof HTMLInputElement;
          if (event.key === "z" && (event.ctrlKey || event.metaKey) && !typing) undo();
        },
      },
      h(
        ".palette.zoned",
        { role: "group", "aria-label": "Brush" },
        Object.entries(rules.terrain).map(([letter, { name, text }]) =>
          toolButton(letter, humanize(name), swatch({ "data-terrain": letter }), text),
        ),
        TEAMS.map((team) => toolButton(team, `${humanize(team)} zone`, swatch({ "data-zone": team }))),
        toolButton("objective", "Objective", swatch({ "data-objective": true })),
        toolButton("eraser", "Eraser", icon("close"), "Or hold Shift with any brush."),
        button("Undo", undo, { icon: "undo", disabled: !draft.past?.length }),
      ),
      h(".row.zoom-row", h("small.grow", zoom.on && "Drag to move the board, tap to paint."), zoomButton()),
      board({
        field: content,
        rules,
        zoned: true,
        props: painting,
        tile(at) {
          const faults = problems.filter(({ tiles }) => tiles.some((tile) => same(tile, at)));
          return {
            class: { faulty: faults.length > 0 },
            says: faults.map(({ message }) => message),
            // Any other pointer has painted already. A click with no count comes from the keyboard.
            onclick: (event) =>
              (event.detail && !panning) || change(() => paint(content, tool, at, event.shiftKey)),
          };
        },
      }),
      h(
        ".field-options.stack",
        h(".stack", { role: "status" }, errors(problems, "battlefield")),
        h(
          ".row.wrap",
          stepper("Width", cols, (n) => change(() => resize(content, n, rows)), {
            ...sides,
            text: `${cols} wide`,
          }),
          stepper("Height", rows, (n) => change(() => resize(content, cols, n)), {
            ...sides,
            text: `${rows} high`,
          }),
        ),
        field(
          "Goal",
          select(
            [
              ["eliminate", "Defeat every enemy"],
              ["hold_objective", "Hold the objective"],
            ],
            content.goal,
            (goal) => change(() => (content.goal = goal)),
          ),
        ),
        content.goal === "hold_objective" && numberField("Rounds to hold it", content, "rounds", { min: 1 }),
        errors(problems, "rounds"),
        h("small", "Click or drag to paint. Shift-click removes. Each zone needs a tile for every unit."),
      ),
    );
  };
});
