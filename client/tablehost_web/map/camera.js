/** Pan and zoom. Places on the map are in grid cells. */

/** A cell's side in CSS pixels at zoom 1. */
export const CELL = 64;
const MIN_ZOOM = 0.025;
const MAX_ZOOM = 3;
const MARGIN = 28;
/** What the column of tools at the left, and the scene bar at the top, cover beyond the margin. */
const TOOLS = 32;
const BAR = 28;

export class Camera {
  x = 0;
  y = 0;
  zoom = 1;
  /** Until the person moves it, the camera frames the scene by itself. */
  moved = false;
  /** @type {HTMLElement | undefined} */
  frame;

  get box() {
    return this.frame?.getBoundingClientRect() ?? new DOMRect();
  }

  /** @param {{clientX: number, clientY: number}} pointer @returns {Point} */
  cellAt({ clientX, clientY }) {
    const { left, top } = this.box;
    return [(clientX - left - this.x) / this.zoom / CELL, (clientY - top - this.y) / this.zoom / CELL];
  }

  /** The places at the frame's top left and bottom right. @returns {Point[]} */
  get corners() {
    const [{ width, height }, side] = [this.box, this.zoom * CELL];
    return [
      [-this.x / side, -this.y / side],
      [(width - this.x) / side, (height - this.y) / side],
    ];
  }

  get transform() {
    return `translate(${this.x}px, ${this.y}px) scale(${this.zoom})`;
  }

  /** A scene, or the part of one that begins at `from`. @param {{cols: number, rows: number, from?: Point}} area */
  fit({ cols, rows, from: [left, top] = [0, 0] }) {
    const { width, height } = this.box;
    this.zoom = Math.max(
      MIN_ZOOM,
      Math.min((width - 2 * MARGIN - TOOLS) / cols / CELL, (height - 2 * MARGIN - BAR) / rows / CELL, 1.25),
    );
    this.centre([left + cols / 2, top + rows / 2]);
    this.pan(TOOLS / 2, BAR / 2);
  }

  /** @param {Point} at */
  centre([x, y]) {
    const { width, height } = this.box;
    this.x = width / 2 - x * CELL * this.zoom;
    this.y = height / 2 - y * CELL * this.zoom;
  }

  /** Centred on a place, but for a scene that fits from top to bottom with a square to spare. @param {Scene} scene @param {Point} at */
  watch({ rows }, [x, y]) {
    this.centre([x, (rows + 2) * CELL * this.zoom <= this.box.height ? rows / 2 : y]);
  }

  /** As near to centred on a place as leaves no needless gap beside the scene. @param {Scene} scene @param {Point} at */
  aim({ cols, rows }, [x, y]) {
    const { width, height } = this.box;
    /** @param {number} wanted @param {number} cells @param {number} pixels */
    const within = (wanted, cells, pixels) => {
      const half = Math.min((pixels / 2 - MARGIN) / CELL / this.zoom, cells / 2);
      return Math.max(half, Math.min(wanted, cells - half));
    };
    this.centre([within(x, cols, width), within(y, rows, height)]);
  }

  /** @param {number} dx @param {number} dy */
  pan(dx, dy) {
    this.x += dx;
    this.y += dy;
    this.moved = true;
  }

  /** Keeps the place under `around` still. @param {number} factor @param {{clientX: number, clientY: number}} [around] */
  zoomBy(factor, around) {
    const { left, top, width, height } = this.box;
    const [x, y] = this.cellAt(around ?? { clientX: left + width / 2, clientY: top + height / 2 });
    const zoom = Math.max(MIN_ZOOM, Math.min(this.zoom * factor, MAX_ZOOM));
    this.pan(x * CELL * (this.zoom - zoom), y * CELL * (this.zoom - zoom));
    this.zoom = zoom;
  }
}

/** A diagonal counts as one space. @param {Point} from @param {Point} to */
export const spaces = (from, to) =>
  Math.round(Math.max(Math.abs(from[0] - to[0]), Math.abs(from[1] - to[1])));

/** @param {Scene} scene @param {Point} at @param {number} size @returns {Point} */
export const clampTo = ({ cols, rows }, [x, y], size = 1) => [
  Math.max(0, Math.min(x, cols - size)),
  Math.max(0, Math.min(y, rows - size)),
];
