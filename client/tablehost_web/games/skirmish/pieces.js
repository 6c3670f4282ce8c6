/** The figures and the teams' marks. Alpha is blue and round; Bravo is red and angular. */
import { h } from "../../core/dom.js";
import { humanize } from "../../core/words.js";

export const TEAMS = ["alpha", "bravo"];

const BASES = {
  alpha: "M32 3a29 29 0 1 0 .01 0z",
  bravo: "M32 1l28 14v34L32 63 4 49V15z",
};

/** Each figure's shapes from back to front, as a paint and a path on a 64 px square. @type {Record<string, [string, string][]>} */
const FIGURES = {
  defender: [
    ["cloth", "M24 13q-1-11 12-11-5 4-4 11z"],
    ["iron", "M11 54q-1-17 10-19h16q9 2 9 19z"],
    ["steel", "M18 36V21q0-10 11-10t11 10v15l-11 4z"],
    ["dark", "M21 22h16v3h-6v9h-4v-9h-6z"],
    ["steel", "M33 30l13-4 13 4v13q-1 11-13 16-12-5-13-16z"],
    ["cloth", "M37 33l9-3 9 3v10q-1 8-9 12-8-4-9-12z"],
    ["gold", "M44.500 34h3v6h5v3h-5v8h-3v-8h-5v-3h5z"],
  ],
  striker: [
    ["cloth", "M9 54q0-16 12-18h13q11 2 11 18z"],
    ["bone", "M19 22Q7 19 9 6q4 8 12 9zM35 22q10-3 8-16-3 8-10 9z"],
    ["skin", "M18 22h18v10q-9 10-18 0z"],
    ["hair", "M18 29q9 5 18 0 1 12-9 17-10-5-9-17z"],
    ["steel", "M17 24q0-13 10-13t10 13h-8l-2 6-2-6z"],
    ["dark", "M21 26h2v1h-2zM31 26h2v1h-2z"],
    ["wood", "M42 58l6-42 3 .500-6 42z"],
    ["steel", "M50 21q7 0 10-5 5 12-3 23-2-6-8-8l-7 1 1-12z"],
    ["skin", "M46 43a4 4 0 1 0 .01 0z"],
  ],
  support: [
    ["bone", "M11 55q2-18 11-20h12q9 2 11 20z"],
    ["cloth", "M24 37h8l2 18H22z"],
    ["skin", "M20 23h16v8q-8 13-16 0z"],
    ["dark", "M23.500 28h1.500v1h-1.500zM31 28h1.500v1H31z"],
    ["cloth", "M11 25l9-5Q23 4 37 2q-4 7-1 18l9 5q-17 4-34 0z"],
    ["gold", "M20 20l1-3h15v3q-8 2-16 0z"],
    ["wood", "M49 58V22h3.500v36z"],
    ["glow", "M51 9a7.500 7.500 0 1 0 .01 0z"],
    ["line", "M51 13v7M47.500 16.500h7"],
    ["skin", "M50 39a4 4 0 1 0 .01 0z"],
  ],
  scout: [
    ["bone", "M8 22l5 2 2 7-4 1zM15 20l4 4v7h-4z"],
    ["leaf", "M9 54q1-16 11-19h14q9 3 10 19z"],
    ["leaf", "M16 32q-2-15 12-24 13 9 11 24-11 10-23 0z"],
    ["skin", "M21 30q0-8 7-12 7 4 6 12z"],
    ["dark", "M24 25.500h1.500v1H24zM30 25.500h1.500v1H30z"],
    ["cloth", "M18 30h19l-2 8-8 7-8-7z"],
    ["line", "M45 13L38 40l7 19"],
    ["wood", "M44 12q25 24 0 48 16-24 0-48z"],
    ["steel", "M33 38h23v-3l7 4-7 4v-3H33z"],
  ],
};

/** A unit on its team's base. `art` is a picture's address. @param {Json} unit */
export function figure({ team, archetype, art }) {
  return h(
    "span.figure",
    { "data-team": team },
    h(
      "svg",
      { viewBox: "0 0 64 64", "aria-hidden": true },
      h("path.base", { d: team === "alpha" ? BASES.alpha : BASES.bravo }),
      !art && FIGURES[archetype].map(([paint, d]) => h("path", { d, "data-paint": paint })),
    ),
    art && h("img", { src: art, alt: "", draggable: "false" }),
  );
}

/** @param {string} team */
export const teamMark = (team) => h("span.team-mark", { "data-team": team, "aria-hidden": true });

/** @param {string} team */
export const teamName = (team) => h("span.team-name", { "data-team": team }, teamMark(team), humanize(team));
