/** Line icons on a 24 px grid. */
import { h } from "../core/dom.js";

/** @param {number} x @param {number} y @param {number} r */
const ring = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
const EYE = `M2 12q4-7 10-7t10 7q-4 7-10 7t-10-7${ring(12, 12, 3)}`;

/** A game may add its own. @type {Record<string, string>} */
export const ICONS = {
  back: "M15 5l-7 7 7 7",
  bag: "M5 8h14l1 13H4zM9 11V6a3 3 0 0 1 6 0v5",
  bolt: "M13 2L5 14h6l-1 8 9-13h-6z",
  book: "M12 6Q8 3 3 5v14q5-2 9 1 4-3 9-1V5q-5-2-9 1v14",
  chat: "M4 5h16v11H10l-5 4v-4H4z",
  check: "M4 13l5 5L20 7",
  circle: ring(12, 12, 8),
  clock: `${ring(12, 12, 9)}M12 7v5l3 3`,
  close: "M6 6l12 12M18 6L6 18",
  cone: "M3 12l18-8v16z",
  copy: "M9 9h11v11H9zM15 5V4H4v11h1",
  dice: "M12 2l9 5v10l-9 5-9-5V7zM12 7l5 9H7zM12 2v5M3 17l4-1M21 17l-4-1",
  dock: "M3 5h18v14H3zM9 5v14",
  down: "M5 9l7 7 7-7",
  download: "M12 4v11M7 11l5 5 5-5M4 20h16",
  edit: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  eye: EYE,
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  flame: "M12 2q1 5 5 8a7 7 0 1 1-11 2q2 2 3 2-1-7 3-12",
  fog: "M7 18a4 4 0 0 1-1-8 6 6 0 0 1 12 0 4 4 0 0 1-1 8z",
  forward: "M9 5l7 7-7 7",
  heart: "M12 20l-7-7a4.5 4.5 0 0 1 7-6 4.5 4.5 0 0 1 7 6z",
  hidden: `${EYE}M4 3l16 18`,
  home: "M3 11l9-8 9 8M5 10v10h5v-6h4v6h5V10",
  image: `M3 4h18v16H3zM3 17l6-6 5 5 3-2 4 4${ring(16, 8, 1)}`,
  line: "M3 18L18 3l3 3L6 21z",
  link: "M9 15l6-6M11 6l1-1a5 5 0 0 1 7 7l-1 1M13 18l-1 1a5 5 0 0 1-7-7l1-1",
  list: "M9 6h11M9 12h11M9 18h11M4 6h1M4 12h1M4 18h1",
  lock: "M5 11h14v10H5zM8 11V7a4 4 0 0 1 8 0v4",
  map: "M3 6l6-2 6 2 6-2v14l-6 2-6-2-6 2zM9 4v14M15 6v14",
  menu: "M4 6h16M4 12h16M4 18h16",
  minus: "M5 12h14",
  moon: "M20 14A8.5 8.5 0 1 1 10 4a7 7 0 0 0 10 10",
  more: ring(5, 12, 1) + ring(12, 12, 1) + ring(19, 12, 1),
  note: "M5 3h10l4 4v14H5zM9 11h6M9 15h6",
  pause: "M8 5v14M16 5v14",
  people: `${ring(9, 8, 3.5)}M2 20a7 6 0 0 1 14 0M16 5a3.5 3.5 0 0 1 0 6M19 15q3 2 3 5`,
  person: `${ring(12, 8, 4)}M4 21a8 6 0 0 1 16 0`,
  ping: `${ring(12, 12, 1.5)}M7 7a7 7 0 0 0 0 10M17 7a7 7 0 0 1 0 10M4 4a11 11 0 0 0 0 16M20 4a11 11 0 0 1 0 16`,
  play: "M7 4l13 8-13 8z",
  plus: "M12 5v14M5 12h14",
  pointer: "M5 3l14 9-7 1-3 7z",
  print: "M7 8V3h10v5M7 17H3V8h18v9h-4M7 14h10v7H7z",
  qr: "M4 4h6v6H4zM14 4h6v6h-6zM4 20v-6h6v6zM14 14h2v2h-2zM20 14v6h-6",
  ruler: "M2 16L16 2l6 6L8 22zM7 11l2 2M11 7l2 2",
  search: `${ring(10, 10, 6)}M15 15l6 6`,
  send: "M3 11l18-8-7 18-3-7zM11 14l10-11",
  settings: `M4 7h8M18 7h2M4 17h2M12 17h8${ring(15, 7, 2.5)}${ring(9, 17, 2.5)}`,
  shield: "M12 3l8 3v6q-1 6-8 9-7-3-8-9V6z",
  skull: `M8 21v-4a8 8 0 1 1 8 0v4zM12 18v3${ring(9, 11, 1)}${ring(15, 11, 1)}`,
  spark: "M12 3q1 8 9 9-8 1-9 9-1-8-9-9 8-1 9-9",
  square: "M5 5h14v14H5z",
  sun: `${ring(12, 12, 4)}M12 2v2M12 20v2M2 12h2M20 12h2M5 5l1.5 1.5M17.5 17.5L19 19M19 5l-1.5 1.5M5 19l1.5-1.5`,
  sword: "M20 4h-4l-8 9 3 3 9-8zM6 11l7 7M9 15l-5 5",
  target: `${ring(12, 12, 7)}M12 2v6M12 16v6M2 12h6M16 12h6`,
  trash: "M4 7h16M9 7V4h6v3M6 7l1 14h10l1-14",
  undo: "M8 4L3 9l5 5M3 9h12a5.5 5.5 0 0 1 0 11h-4",
  unlock: "M5 11h14v10H5zM8 11V7a4 4 0 0 1 8-1",
  up: "M5 15l7-7 7 7",
  upload: "M12 16V5M7 9l5-5 5 5M4 20h16",
};

/** @param {string} name */
export const icon = (name) =>
  h("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: ICONS[name] }));
