/** A night's story on the TV: line by line, while the map plays the way that the party took. */
import { h, redraw } from "../core/dom.js";
import { recall, remember } from "../core/storage.js";
import { say, t } from "../core/words.js";
import { replaySteps } from "../table/replay.js";
import { lineIcon, nightTitle } from "../table/story.js";
import { mapLayers } from "../map/layers.js";
import { linesPath, overlay } from "../map/measures.js";

/** @typedef {{view: View, time: number, seq: number}} Step */
/** @typedef {{title: string, lines: import("../table/story.js").Line[], trail: Map<string, Point[]>}} Showing */

/** A TV that is switched on later than this leaves the story alone. */
const FRESH_SECONDS = 300;
const STEP_MS = 450;
const STEPS_A_LINE = 14;
const LINE_MS = 2000;
const LETTER_MS = 55;
const CLOSING_MS = 4000;
const MOVING = ["tokens", "ground", "scenes", "doors", "units", "characters", "heroes"];

/** @type {Showing | undefined} */
let showing;

/** @param {number} ms */
const wait = (ms) => new Promise((done) => setTimeout(done, ms));

/** Plays each story once, until the GM stops it or starts another. @param {Table} table */
export function watchForStories(table) {
  let since = 0;
  table.listen(() => {
    const story = table.live?.table.screen.story;
    if (!table.live || (story?.since ?? 0) === since) return;
    since = story?.since ?? 0;
    showing = table.past = undefined;
    if (!story || table.now() - since > FRESH_SECONDS || recall("story.played", 0) === since) return;
    const own = (showing = { title: "", lines: [], trail: new Map() });
    play(table, story, own)
      .then(() => remember("story.played", story.since))
      .finally(() => {
        if (showing === own) showing = table.past = undefined;
        redraw();
      });
  });
}

/** @param {Table} table @param {{first: number, last: number}} story @param {Showing} own */
async function play(table, { first, last }, own) {
  const [{ night, lines }, all] = await Promise.all([
    table.get("story", { from: first, to: last, format: "json" }),
    replaySteps(table, { from: first, to: last, rewound: 0 }),
  ]);
  own.title = night ? nightTitle(night) : "";
  const steps = all.filter(({ view }, at) => MOVING.some((name) => view[name] !== all[at - 1]?.view[name]));
  let at = 0;
  /** Up to a `seq`, in a few strides. @param {number} seq */
  async function walk(seq) {
    const ahead = steps.slice(at).filter((step) => step.seq <= seq);
    const stride = Math.ceil(ahead.length / STEPS_A_LINE);
    at += ahead.length;
    for (const [index, step] of ahead.entries()) {
      if (showing !== own) return;
      extend(own.trail, step.view);
      if ((ahead.length - 1 - index) % stride) continue;
      table.past = step;
      redraw();
      await wait(STEP_MS);
    }
  }
  // What the GM prepared before the first line is not played.
  at = Math.max(
    0,
    steps.findLastIndex((step) => step.seq <= lines[0]?.seq),
  );
  for (const [index, line] of lines.entries()) {
    await walk(line.seq);
    if (showing !== own) return;
    own.lines.push(line);
    redraw();
    await Promise.all([
      wait(LINE_MS + LETTER_MS * say(line.words).length),
      walk((lines[index + 1]?.seq ?? Infinity) - 1),
    ]);
  }
  await walk(Infinity);
  await wait(CLOSING_MS);
}

/** Each hero's places, by their token. @param {Map<string, Point[]>} trail @param {View} view */
function extend(trail, view) {
  for (const { id, at, creature } of Object.values(view.tokens ?? {})) {
    const [way, middle] = [trail.get(id) ?? [], /** @type {Point} */ ([at[0] + 0.5, at[1] + 0.5])];
    if (view.creatures[creature]?.kind === "hero" && String(way.at(-1)) !== String(middle))
      trail.set(id, [...way, middle]);
  }
}

mapLayers.push((_, scene) => {
  const ways = [...(showing?.trail ?? [])].filter(([token]) => token.startsWith(`${scene.id}.`));
  return showing && overlay(scene, h("path.story-trail", { d: linesPath(ways.map(([, way]) => way)) }));
});

/** The lines so far, while a story plays. @param {Table} table */
export function storyPanel(table) {
  return (
    showing &&
    h(
      "section.screen-story",
      h("h2", t("Previously, at {table}", { table: table.live?.table.info.name })),
      showing.title && h("p.muted", showing.title),
      h(
        "ol.story",
        { "aria-live": "polite" },
        showing.lines.map((line) =>
          h("li", { "data-kind": line.kind }, lineIcon(line), h("p", say(line.words))),
        ),
      ),
    )
  );
}
