/** What later folders draw on every map, such as the notebook's pins. Each is drawn among the tokens, in pixels at zoom 1. */

/** @type {((table: Table, scene: Scene, camera: import("./camera.js").Camera) => Child)[]} */
export const mapLayers = [];
