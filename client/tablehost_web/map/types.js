/** What the parts of the map hand each other. */

/**
 * @typedef {object} Sketch What is drawn during a gesture.
 * @property {Record<string, Point>} [held] Tokens away from their place.
 * @property {[Point, Point]} [ruler]
 * @property {[Point, Point]} [box]
 * @property {Json} [area]
 * @property {Point[]} [cells]
 * @property {import("./walking.js").Route} [route]
 * @property {Json} [parts] Walls, lights and drawings in the making.
 */
/**
 * @typedef {object} Gesture
 * @property {Sketch} sketch
 * @property {(to: Point, by: Point) => void} [move] Gets the place in cells, and the step in pixels.
 * @property {() => unknown} [drop] After a drag.
 * @property {() => unknown} [tap]
 */
/**
 * @typedef {object} Press
 * @property {Table} table
 * @property {Scene} scene
 * @property {Point} at
 * @property {Token | undefined} token
 * @property {Json | undefined} door
 * @property {import("./draft.js").Draft} draft
 * @property {boolean} adding Shift is down.
 * @property {number} brush
 * @property {import("./camera.js").Camera} camera
 * @property {import("./signals.js").Signals} signals
 */

/** @typedef {{tool: string, take: (tool: string) => void, brush: number, follow: boolean, spyglass: import("./senses.js").Spyglass}} Kit */

export {};
