/** Where things are drawn on the map, in pixels, so that none hides another. */

const ROUNDS = 60;
/** A field that has to scroll anyway gets this many cells for each place, so that neighbours stay neighbours. */
const SLACK = 1.5;

/**
 * Pushes boxes of one size apart, in place, each pair the shorter way. Returns whether all came free.
 * @param {Point[]} points @param {Point} box @param {Point} field
 */
export function separate(points, box, field) {
  for (let round = 0; round < ROUNDS; round++) {
    let free = true;
    for (const [index, a] of points.entries())
      for (const b of points.slice(index + 1)) {
        const [across, down] = [box[0] - Math.abs(a[0] - b[0]), box[1] - Math.abs(a[1] - b[1])];
        if (across <= 0 || down <= 0) continue;
        free = false;
        const axis = across <= down ? 0 : 1;
        const push = (Math.min(across, down) / 2 + 1) * (b[axis] < a[axis] ? -1 : 1);
        a[axis] = Math.max(0, Math.min(a[axis] - push, field[axis]));
        b[axis] = Math.max(0, Math.min(b[axis] + push, field[axis]));
      }
    if (free) return true;
  }
  return false;
}

/**
 * Each place keeps its spot unless another is in the way. The field grows if they cannot all fit.
 * @param {Point[]} wanted In percent. @param {Point} box @param {Point} room The field that needs no scrolling.
 * @returns {{field: Point, points: Point[]}}
 */
export function layOut(wanted, box, room) {
  const cells = room.map((length, axis) => Math.floor(length / box[axis]) + 1);
  if (cells[0] * cells[1] < wanted.length)
    while (cells[0] * cells[1] < SLACK * wanted.length) cells[cells[0] < cells[1] ? 0 : 1]++;
  const field = /** @type {Point} */ (
    room.map((length, axis) => Math.max(length, (cells[axis] - 1) * box[axis]))
  );
  const spots = () => wanted.map((spot) => inPixels(spot, field));
  const points = spots();
  return { field, points: separate(points, box, field) ? points : inCells(spots(), cells, field) };
}

/** @param {Point} percent @param {Point} field @returns {Point} */
export const inPixels = ([x, y], [width, height]) => [(x * width) / 100, (y * height) / 100];

/** For a crowd that pushing does not part: each takes the nearest free cell. @param {Point[]} points @param {number[]} cells @param {Point} field */
function inCells(points, [cols, rows], field) {
  /** @param {number} index @param {number} count */
  const percent = (index, count) => (count > 1 ? (100 * index) / (count - 1) : 50);
  const free = Array.from({ length: cols * rows }, (_, index) =>
    inPixels([percent(index % cols, cols), percent(Math.floor(index / cols), rows)], field),
  );
  return points.map(([x, y]) => {
    const distances = free.map((cell) => Math.hypot(cell[0] - x, cell[1] - y));
    return free.splice(distances.indexOf(Math.min(...distances)), 1)[0];
  });
}
