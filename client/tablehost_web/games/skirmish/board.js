/** The grid, for the battle and the editor. One tile is in the tab order, and the arrow keys move on from it. */
import { component, h } from "../../core/dom.js";
import { chip } from "../../ui/controls.js";
import { icon } from "../../ui/icons.js";

/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** Zoomed, tiles are as large as a fingertip, and the board scrolls. */
export const zoom = { on: false };

export const zoomButton = () =>
  chip([icon("search"), "Zoom"], zoom.on, () => void (zoom.on = !zoom.on), { class: { zoom: true } });

/** Scrolls the board alone, and only if the tile is out of sight. @param {HTMLElement} mark */
function bringIntoView(mark) {
  const frame = /** @type {HTMLElement} */ (mark.closest(".board-frame"));
  const [at, box] = [mark.getBoundingClientRect(), frame.getBoundingClientRect()];
  const inside = at.left >= box.left && at.right <= box.right && at.top >= box.top && at.bottom <= box.bottom;
  if (!inside)
    frame.scrollBy(
      at.left - box.left - (box.width - at.width) / 2,
      at.top - box.top - (box.height - at.height) / 2,
    );
}

/** @param {Point | null | undefined} a @param {Point | null | undefined} b */
export const same = (a, b) => Boolean(a && b && a[0] === b[0] && a[1] === b[1]);

/** @param {Json} field @param {Point} at @returns {string[]} */
export const zonesAt = ({ zones }, at) =>
  Object.keys(zones).filter((team) => zones[team].some((/** @type {Point} */ tile) => same(tile, at)));

/** @param {Json} field @param {Point} at */
export const isObjective = (field, at) => field.goal === "hold_objective" && same(field.objective, at);

/** @param {Point} at */
export const placed = ([x, y]) => ({ "--x": x, "--y": y });

/** @param {Element | null} element @returns {Point | undefined} */
export function tileOf(element) {
  const at = element?.closest(".square")?.getAttribute("data-at");
  return at ? /** @type {Point} */ (at.split(",").map(Number)) : undefined;
}

/** @param {Json} field @param {(at: Point, attributes: Props) => Child} draw */
function eachTile(field, draw) {
  return /** @type {string[]} */ (field.terrain).flatMap((row, y) =>
    [...row].map((letter, x) =>
      draw([x, y], {
        key: `${x},${y}`,
        "data-at": `${x},${y}`,
        "data-terrain": letter,
        "data-shade": (x + y) % 2,
        "data-zone": zonesAt(field, [x, y]).join(" ") || null,
        "data-objective": isObjective(field, [x, y]),
      }),
    ),
  );
}

/** @param {Json} field */
const sized = ({ terrain }) => ({ "--cols": terrain[0].length, "--rows": terrain.length });

/** @param {Json} field */
export const thumbnail = (field) =>
  h(
    ".thumbnail",
    { style: sized(field), "aria-hidden": true },
    h(
      ".squares.zoned",
      eachTile(field, (_, attributes) => h("i.square", attributes)),
    ),
  );

/**
 * @typedef {object} BoardProps
 * @property {Json} field
 * @property {Json} rules
 * @property {boolean} zoned Whether the deployment zones show.
 * @property {(at: Point) => Props & {says?: unknown[]}} tile More attributes, and more to read out.
 * @property {Props} [props] For the element that holds the tiles.
 * @property {(at: Point) => void} [onarrow]
 * @property {Point} [follows] A tile that a zoomed board keeps in sight.
 * @property {Child} [above] Lies over the tiles.
 */

export const board = component((/** @type {BoardProps} */ _) => {
  /** @type {Point} */
  let cursor = [0, 0];
  return ({ field, rules, zoned, tile, props, onarrow, follows, above }) => {
    const [cols, rows] = [field.terrain[0].length, field.terrain.length];
    if (cursor[0] >= cols || cursor[1] >= rows) cursor = [0, 0];
    /** @param {KeyboardEvent} event @param {HTMLElement} grid */
    function onkeydown(event, grid) {
      const step = ARROWS[event.key];
      if (!step) return;
      event.preventDefault();
      const next = grid.querySelector(`[data-at="${cursor[0] + step[0]},${cursor[1] + step[1]}"]`);
      if (next instanceof HTMLElement) next.focus();
      onarrow?.(cursor);
    }
    /** @param {string} selector @param {number} length */
    const ruler = (selector, length) =>
      h(
        selector,
        { "aria-hidden": true },
        Array.from({ length }, (_, index) => h("span", index)),
      );
    return h(
      ".board-frame",
      { style: sized(field), class: { zoomed: zoom.on }, ref: tellSize },
      h(
        ".board",
        { onkeydown },
        ruler(".axis.across", cols),
        ruler(".axis.down", rows),
        h(
          ".squares",
          { role: "group", "aria-label": "Battlefield", class: { zoned }, ...props },
          eachTile(field, (at, attributes) => {
            const { says = [], ...more } = tile(at);
            const words = [
              `(${at}) ${rules.terrain[field.terrain[at[1]][at[0]]].name}`,
              zoned && attributes["data-zone"] && `${attributes["data-zone"]} zone`,
              attributes["data-objective"] && "objective",
              ...says,
            ];
            return h("button.square", {
              ...attributes,
              type: "button",
              tabindex: same(at, cursor) ? 0 : -1,
              "aria-label": words.filter(Boolean).join(", "),
              onfocus: () => void (cursor = at),
              ...more,
            });
          }),
        ),
        h(
          ".pieces",
          { "aria-hidden": true },
          above,
          zoom.on &&
            follows &&
            h("i.followed", { key: String(follows), style: placed(follows), ref: bringIntoView }),
        ),
        h(".effects", { "aria-hidden": true }),
      ),
    );
  };
});

/** Chrome 103 has no container units. @param {HTMLElement} frame */
function tellSize(frame) {
  const observer = new ResizeObserver(() => {
    frame.style.setProperty("--frame-width", `${frame.offsetWidth}px`);
    frame.style.setProperty("--frame-height", `${frame.offsetHeight}px`);
  });
  observer.observe(frame);
  return () => observer.disconnect();
}
