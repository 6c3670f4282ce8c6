/** The table's memory: chapters to replay and recap, and the GM's timeline to rewind by. */
import { h } from "../core/dom.js";
import { toast } from "../core/feedback.js";
import { resource } from "../core/resource.js";
import { say, t, when } from "../core/words.js";
import { button, empty, loaded, segmented } from "../ui/controls.js";
import { confirmed, openDialog } from "../ui/dialogs.js";
import { openNights } from "./nights.js";
import { openRecap } from "./recap.js";
import { startReplay } from "./replay.js";

/** @typedef {{seq: number, time: number, by: string, summary: string, command: string, undone: boolean, rewindable: boolean}} Moment */

const NIGHT_SECONDS = 12 * 3600;
const UNDONE_LISTED = 8;

/** Newest first. @param {Table} table @param {number} pages */
async function loadMoments(table, pages) {
  /** @type {{moments: Moment[], next?: number | null}} */
  const found = { moments: [] };
  for (let page = 0; page < pages && found.next !== null; page++) {
    const { moments, next } = await table.get("timeline", { before: found.next });
    for (const moment of moments) moment.summary = say(moment.words ?? { key: moment.summary });
    Object.assign(found, { moments: [...found.moments, ...moments], next });
  }
  return found;
}

/** What a rewind to `seq` would take back. @param {Moment[]} moments @param {number} seq */
const playedAfter = (moments, seq) => moments.filter((one) => one.seq > seq && one.rewindable && !one.undone);

/** @param {Moment} moment */
const takenBack = ({ undone, rewindable }) => undone && rewindable;

/** @param {Moment[]} lost */
const bullets = (lost) => [
  lost.slice(0, UNDONE_LISTED).map(({ summary }) => h("li", summary)),
  lost.length > UNDONE_LISTED && h("li", t("and {count} more", { count: lost.length - UNDONE_LISTED })),
];

/**
 * Asks first if anyone has played on, and tells whether it was done.
 * @param {Table} table @param {number} to The moment just before the rewind. @param {boolean} announce
 */
async function undoRewind(table, to, announce) {
  const lost = playedAfter((await loadMoments(table, 1)).moments, to + 1);
  const text = [h("p", t("Play has gone on since. This also takes back:")), h("ul.bullets", bullets(lost))];
  if (lost.length && !(await confirmed(t("Undo the rewind?"), text, t("Undo")))) return false;
  await table.send("table.rewind", { to, announce });
  toast(t("The rewind was undone."));
  return true;
}

/** @param {Table} table */
export function openHistory(table) {
  let tab = "chapters";
  let pages = 1;
  const timeline = resource();
  openDialog(
    t("History"),
    (close) => [
      table.isGm &&
        segmented(
          t("Show"),
          [
            ["chapters", t("Replay and recap")],
            ["timeline", t("Rewind")],
          ],
          tab,
          (chosen) => void (tab = chosen),
        ),
      tab === "chapters"
        ? [
            h(
              ".row",
              button(t("The story so far"), () => (close(), openNights(table)), { icon: "book" }),
            ),
            chapters(table, close),
          ]
        : loaded(
            timeline(pages, () => loadMoments(table, pages)),
            ({ moments, next }) => [
              momentList(table, moments, close),
              next && button(t("Earlier moments"), () => void pages++),
            ],
          ),
    ],
    { wide: true },
  );
}

/** @param {Table} table @param {() => void} close */
function chapters(table, close) {
  const live = /** @type {View} */ (table.live);
  const all = Object.values(live.chapters).sort((a, b) => b.seq - a.seq);
  const recent = [...all, ...Object.values(live.cards)].filter(
    ({ time }) => time > table.now() - NIGHT_SECONDS,
  );
  /** @param {string} title @param {string} detail @param {number} from @param {number} [to] */
  const row = (title, detail, from, to) =>
    h(
      "li.row.wrap.chapter",
      h(".grow", h("strong", title), h("small", detail)),
      h(
        ".row",
        button(t("Replay"), () => startReplay(table, title, from, to).then(close), {
          icon: "play",
          "aria-label": `${t("Replay")}: ${title}`,
        }),
        button(t("Recap"), () => openRecap(table, title, from, to), {
          icon: "note",
          "aria-label": `${t("Recap")}: ${title}`,
        }),
      ),
    );
  if (!all.length && !recent.length)
    return empty("clock", t("Nothing to look back on yet. Play a little, then come back."));
  return h(
    "ul.list",
    recent.length > 0 &&
      row(t("Tonight"), t("The last twelve hours"), Math.min(...recent.map(({ seq }) => seq))),
    all.map(({ title, time, seq, end }) =>
      row(title, end ? when(time) : `${when(time)} · ${t("still going")}`, seq, end?.seq),
    ),
  );
}

/** @param {Table} table @param {Moment[]} moments Newest first. @param {() => void} close */
function momentList(table, moments, close) {
  /** @param {number} to */
  async function rewind(to) {
    const { undo } = await table.send("table.rewind", { to, announce: true });
    close();
    toast(t("The table was rewound."), {
      label: t("Undo"),
      run: () => undoRewind(table, undo, false),
    });
  }
  /** @param {Moment} target */
  async function ask(target) {
    const text = [
      h(
        "p",
        t(
          "The game returns to just after “{summary}”. People, notes and the library stay. This takes back:",
          target,
        ),
      ),
      h(
        "ul.bullets",
        target.undone && h("li", t("The rewind that undid this moment")),
        bullets(playedAfter(moments, target.seq)),
      ),
    ];
    if (await confirmed(t("Rewind the table?"), text, t("Rewind"))) await rewind(target.seq);
  }
  return h(
    "ul.list.timeline",
    moments.map((one) =>
      h(
        "li.row",
        { class: { undone: takenBack(one) } },
        h(
          ".grow",
          h("span", one.summary),
          h("small", [when(one.time), one.by, takenBack(one) && t("rewound")].filter(Boolean).join(" · ")),
        ),
        one.command === "table.rewind" && !one.undone
          ? button(
              t("Undo this rewind"),
              async () => (await undoRewind(table, one.seq - 1, true)) && close(),
              { small: true },
            )
          : (one.undone || playedAfter(moments, one.seq).length > 0) &&
              button(t("Rewind to here"), () => ask(one), { small: true }),
      ),
    ),
  );
}
