/** A picture as players get it: in tiles, of which only those on the screen are fetched, and no larger than they show. */
import { component, h } from "../core/dom.js";
import { CELL } from "./camera.js";

const RETRY_MS = 3000;
const SHARPEST = 2;

/**
 * @typedef {object} Tile
 * @property {string} ticket
 * @property {number} level The finest that was asked for with this ticket.
 * @property {HTMLImageElement} [shown] It stays until its successor has arrived.
 * @property {HTMLImageElement} [coming]
 */
/** @typedef {{scene: Scene, tickets: string[], camera: import("./camera.js").Camera}} TileProps */

export const tiledPicture = component((/** @type {TileProps} */ first, onRemove) => {
  /** By "x/y". @type {Map<string, Tile>} */
  const tiles = new Map();
  let props = first;
  /** @type {HTMLElement | undefined} */
  let holder;

  /** Taking its address away ends the request, and the server then skips the work. @param {Tile} tile */
  function abandon(tile) {
    tile.coming?.removeAttribute("src");
    tile.coming = undefined;
  }

  /** @param {string} place */
  function drop(place) {
    const tile = /** @type {Tile} */ (tiles.get(place));
    abandon(tile);
    tile.shown?.remove();
    tiles.delete(place);
  }

  /** @param {Tile} tile @param {number} x @param {number} y */
  function load(tile, x, y) {
    const { picture, cell, offset } = props.scene;
    const { url, size } = picture.tiles;
    const image = new Image();
    /** @param {number} pixels */
    const px = (pixels) => `${(pixels * CELL) / cell}px`;
    /** One pixel more on the screen hides the seams. @param {number} left */
    const side = (left) => `calc(${px(Math.min(size, left))} + 1px / var(--zoom))`;
    Object.assign(image.style, {
      left: px(x * size - offset[0]),
      top: px(y * size - offset[1]),
      width: side(picture.width - x * size),
      height: side(picture.height - y * size),
    });
    Object.assign(image, { alt: "", draggable: false });
    image.onload = () => {
      if (tile.coming !== image) return;
      holder?.append(image);
      tile.shown?.remove();
      Object.assign(tile, { shown: image, coming: undefined });
    };
    image.onerror = () =>
      setTimeout(() => {
        if (tile.coming !== image) return;
        tile.level = Infinity;
        update();
      }, RETRY_MS);
    abandon(tile);
    tile.coming = image;
    image.src = `${url}/${tile.level}/${tile.ticket}`;
  }

  function update() {
    const { scene, tickets, camera } = props;
    const { size, levels } = scene.picture.tiles;
    const shrunk = scene.cell / (CELL * camera.zoom * Math.min(devicePixelRatio, SHARPEST));
    const level = Math.max(0, Math.min(Math.floor(Math.log2(shrunk) + 0.3), levels - 1));
    const [from, to] = camera.corners.map((corner) =>
      corner.map((along, axis) => (along * scene.cell + scene.offset[axis]) / size),
    );
    const gone = new Set(tiles.keys());
    for (const ticket of holder && camera.box.width ? tickets : []) {
      const [x, y] = ticket.split("/", 2).map(Number);
      const tile = tiles.get(`${x}/${y}`) ?? { ticket, level: Infinity };
      const onScreen = x > from[0] - 1.5 && x < to[0] + 0.5 && y > from[1] - 1.5 && y < to[1] + 0.5;
      if (onScreen || tile.ticket === ticket) gone.delete(`${x}/${y}`);
      if (!onScreen || (tile.ticket === ticket && tile.level <= level)) continue;
      tiles.set(`${x}/${y}`, Object.assign(tile, { ticket, level }));
      load(tile, x, y);
    }
    gone.forEach(drop);
  }

  onRemove(() => [...tiles.keys()].forEach(drop));
  return (now) => {
    props = now;
    update();
    return h(".tiles", { ref: (element) => void ((holder = element), update()) });
  };
});
