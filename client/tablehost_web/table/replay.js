/** Scrubbing through the past. The page draws it like the present, from what this member could see then. */
import { h, redraw } from "../core/dom.js";
import { withChanges } from "../core/table.js";
import { t, when, wordedView } from "../core/words.js";
import { button, iconButton } from "../ui/controls.js";

const STEP_MS = 900;

/** @type {{title: string, steps: {view: View, time: number}[], at: number, timer: number} | undefined} */
let replay;

/** Each view of a stretch of the log. @param {Table} table @param {Json} asked The parameters of the route. */
export async function replaySteps(table, asked) {
  /** @type {{view: View, time: number, seq: number}[]} */
  const steps = [];
  for (let next = asked.from; next;) {
    const page = await table.get("replay", { ...asked, from: next });
    for (const { view, changes, time, seq } of page.frames.slice(steps.length ? 1 : 0))
      steps.push({
        view: view ? wordedView(view) : withChanges(steps[steps.length - 1].view, changes),
        time,
        seq,
      });
    next = page.next;
  }
  return steps;
}

/** @param {Table} table @param {string} title @param {number} from @param {number} [to] */
export async function startReplay(table, title, from, to) {
  const steps = await replaySteps(table, { from, to });
  pause();
  replay = { title, steps, at: 0, timer: 0 };
  seek(table, 0);
}

/** @param {Table} table @param {number} at */
function seek(table, at) {
  if (!replay) return;
  replay.at = Math.max(0, Math.min(at, replay.steps.length - 1));
  table.past = replay.steps[replay.at];
  if (replay.at === replay.steps.length - 1) pause();
  redraw();
}

function pause() {
  clearInterval(replay?.timer);
  if (replay) replay.timer = 0;
}

/** @param {Table} table */
export function replayBar(table) {
  const now = replay;
  if (!now) return null;
  const last = now.steps.length - 1;
  const play = () => {
    if (now.at === last) seek(table, 0);
    now.timer = setInterval(() => seek(table, now.at + 1), STEP_MS);
  };
  const leave = () => {
    pause();
    replay = table.past = undefined;
  };
  return h(
    "section.replay-bar",
    { "aria-label": t("Replay") },
    h("strong", `${t("Replay")}: ${now.title}`),
    h(
      ".row.grow",
      iconButton("back", t("Step back"), () => seek(table, now.at - 1), { disabled: now.at === 0 }),
      now.timer ? iconButton("pause", t("Pause"), pause) : iconButton("play", t("Play back"), play),
      iconButton("forward", t("Step forward"), () => seek(table, now.at + 1), { disabled: now.at === last }),
      h("input.grow", {
        type: "range",
        min: 0,
        max: last,
        value: now.at,
        "aria-label": t("Moment"),
        oninput: (_, range) => seek(table, Number(range.value)),
      }),
      h("small", when(now.steps[now.at].time)),
    ),
    button(t("Back to the table"), leave, { primary: true }),
  );
}
