/** What stands for a monster without a picture: a head for each kind, on a 64 px grid around x = 0. */
import { h } from "../core/dom.js";

/** @param {number} x @param {number} y @param {number} r */
const dot = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;

/** Each is the right half, which is mirrored. An outline inside another is a hole. @type {Record<string, string>} */
const HALVES = {
  aberration:
    "M0 9C11 9 17 16 17 25c0 4-2 7-3 9 3 4 8 4 9-2 4 8-3 13-10 8 1 5 4 8 8 7-5 6-12 2-14-5-1 5 0 10 3 13-7 0-9-6-8.5-13H0V32q7 0 11-7-4-7-11-7zM0 20q5.5 5 0 10z",
  beast: "M0 17l6 1L17 8q3 8 1 16l5 9-4 0 2 7-10 5-4 9-7 3v-5l4-4-1-2H0zM4 34l9-5-2 6zM11 19l4-5 .5 8z",
  construct: `M0 10h4v4h9l4 5v7h4v11h-4v9l-7 8H0v-4h1.5v-8H0V33h3l10-2v-6l-10 2H0zM4.5 42h3v8h-3z${dot(11, 20, 1.4)}${dot(12, 39, 1.4)}`,
  dragon:
    "M0 13l3 6 4-1q9-2 11-11 4 11-4 18l10-2-5 7 5 3-9 4-6 6-1 7-2 7-2-3-4 3zM4 35l10-6-3 7zM2 47l3-1-1 4z",
  elemental:
    "M0 6c1 7 7 10 7 18 3-2 5-5 5-9 5 6 4 12 4 16l4-4c3 16-6 29-20 29v-5l3-3 3 2 3-6-9 2zM3 39l10-6q0 8-10 6z",
  fiend:
    "M0 20q5 0 8 2c7-2 9-7 7-14 10 8 9 18 0 22l7 1-8 7q-1 8-8 13l-6 8V48l3-1 1.5 2 4-8L0 44zM3 36l9-6-1 6z",
  flier: "M0 25h2l4-7 1 11q7-1 9-12 11 5 12 21-5-4-8 2-5-3-8 3-6-2-8 4l-4 5zM1.5 31l3-1.5v3z",
  ghost:
    "M0 9c10 0 15 8 15 18 0 4 4 5 9 3-1 6-5 9-9 9q0 8 4 14-6 1-9-5l-3 7-4-5-3 6V42c5 0 5-10 0-10zM3 25q1-6 6-4 3 6-2 7-4 0-4-3z",
  giant:
    "M0 11c8 0 12 5 13 13l5-2q3 6-2 10 5 6 3 13Q15 55 0 55v-8h6l6-1q2-6-1-11l-3 8H0v-6h3l2-2-5-2zM3 27l8-3-1 5H5z",
  goblinoid:
    "M0 15c7 0 11 4 13 10l15-5q-2 14-14 17-1 11-14 17v-6l3-.5 1-3 2 2 4-7-10 3zM3 34l8-5q0 7-8 5zM16 28l7-3.5q-2 6-7 8z",
  humanoid: "M0 7l3 5q11 3 11 16v13l-7 6 14 4 3 5Q14 64 0 64V47h2.5V33l8-2v-5L0 28z",
  ooze: `M0 15c10 0 14 8 15 17s9 9 9 14c0 4-5 3-7 4s0 6-3.5 6S11 50 8 50s-3 3-8 3v-9q3-3 7 0c1-7-4-7-7-7z${dot(6, 29, 3.2)}${dot(14, 42, 1.7)}${dot(19, 20, 2.4)}${dot(15, 13, 1.4)}`,
  plant: `M0 9c13 0 23 10 24 21Q14 34 0 34V20a3.5 3.5 0 0 0 0-7zM0 36h8q0 10 5 16l5 3-9-1-3 3-6-2zM2 43l4.5-3v4z${dot(10, 19, 2.6)}${dot(16, 27, 2.2)}${dot(5, 28, 2)}`,
  serpent:
    "M0 8c6 0 8 3 9 5 8 2 12 8 11 15-1 8-11 13-13 21 8 0 12 2 12 4.5Q15 58 0 58v-9h3v-2H0v-3h4.5v-2H0v-3h6l1-2H0v-4h2.5l1.5-5 2 5q5-7 5-13L8 24 0 27zM2.5 19l4.5-4v4z",
  stranger: "M0 8c9 4 15 14 16 27l-3 8q9 3 12 11Q15 64 0 64V48c6-4 10-10 10-17Q7 23 0 21zM2 33l5.5-2-1 4z",
  undead:
    "M0 10c11 0 18 7 18 17 0 4-2 7-2 9l1 3-7 4v8l-3.5 2v-6H5v7H1v-7H0v-5h3.5L0 34zM3 29q2-6 10-4 2 9-5 9-5-1-5-5z",
  vermin:
    "M0 17l2-4q4 3 2 7l2 3 6-5 0-9 2.5 0 1 10-8.5 7v1l11-2 5-8 2 1.5-5 9L7 30v1l13 2 6 9-2 1-6-7-10-2 9 8 1 12-2 0-2-11-5-4Q10 50 0 54v-8l3 1-2-5 2-4-3 1z",
};

/** @param {string} kind */
export function silhouette(kind) {
  const d = HALVES[kind] ?? HALVES.stranger;
  // The halves overlap a little, or a seam would show between them.
  return h(
    "svg.silhouette",
    { viewBox: "-32 0 64 64", "data-silhouette": kind },
    h("path", { d, transform: "translate(-.3)" }),
    h("path", { d, transform: "translate(.3) scale(-1 1)" }),
  );
}
