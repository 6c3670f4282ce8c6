/** The dimness over all that is out of view. It hides nothing: what is secret never reaches the page. */
import { component, h } from "../core/dom.js";
import { ringsPath } from "./measures.js";

const NIGHT = "18, 20, 26";
const FINEST = 20;
const LARGEST = 1400;

/**
 * @typedef {object} ShadeProps
 * @property {Scene} scene
 * @property {number} depth How dim, from 0 to 1.
 * @property {Point[][][]} inView Outlines.
 * @property {Point[][][]} explored Outlines that are half as dim.
 * @property {{at: Point, radius: number}[]} torches
 */

/** @param {HTMLCanvasElement} canvas @param {ShadeProps} props */
function paint(canvas, { scene, depth, inView, explored, torches }) {
  const { cols, rows, dark } = scene;
  const scale = Math.min(FINEST, Math.floor(LARGEST / Math.max(cols, rows)));
  Object.assign(canvas, { width: cols * scale, height: rows * scale }); // This clears it, and its pen.
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const views = inView.map((rings) => new Path2D(ringsPath(rings)));
  pen.scale(scale, scale);
  pen.fillStyle = `rgba(${NIGHT}, ${depth})`;
  pen.fillRect(0, 0, cols, rows);

  pen.globalCompositeOperation = "destination-out";
  pen.fillStyle = "#0007";
  // As one shape, since they overlap. Their holes run the other way round.
  pen.fill(new Path2D(explored.map(ringsPath).join("")));

  // Safari has no blur filter for a canvas. So each outline is drawn off the canvas, and its shadow falls on it.
  Object.assign(pen, { fillStyle: "#000", shadowColor: "#000", shadowBlur: (dark ? 0.9 : 0.35) * scale });
  pen.shadowOffsetX = 2 * canvas.width;
  pen.translate(-2 * cols, 0);
  for (const view of views) for (let coat = dark ? 1 : 2; coat--;) pen.fill(view, "evenodd");
  pen.translate(2 * cols, 0);
  pen.shadowColor = "transparent";

  pen.globalCompositeOperation = "source-over";
  pen.clip(new Path2D(inView.map(ringsPath).join("")));
  for (const { at, radius } of dark ? torches : []) {
    const glow = pen.createRadialGradient(...at, 0, ...at, radius);
    glow.addColorStop(0, `rgba(255, 176, 80, ${0.2 / Math.sqrt(torches.length)})`);
    glow.addColorStop(1, "rgba(255, 140, 40, 0)");
    pen.fillStyle = glow;
    pen.fillRect(at[0] - radius, at[1] - radius, 2 * radius, 2 * radius);
  }
}

/** It paints at every drawing, so put it in a `memo`. */
export const shade = component((/** @type {ShadeProps} */ _) => {
  /** @type {HTMLCanvasElement | undefined} */
  let canvas;
  return (props) => {
    if (canvas) paint(canvas, props);
    return h("canvas.map-layer.shade", { ref: (element) => paint((canvas = element), props) });
  };
});
