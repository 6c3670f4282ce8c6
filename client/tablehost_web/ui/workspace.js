/** Panes in columns. A column with several has tabs; on a narrow screen all become one row of tabs. */
import { h, memo, redraw } from "../core/dom.js";
import { recall, remember } from "../core/storage.js";
import { t } from "../core/words.js";
import { icon } from "./icons.js";

/** @typedef {{panes: (Pane | false | undefined)[], width: string}} Column `width` is a CSS grid track. */

const NARROW = matchMedia("(max-width: 920px)");
/** Pane ids, the most recently asked for first. @type {string[]} */
let wanted = [];
let tabKey = "";

/** For each pane of the workspace on show, the first pane of its column. @type {Record<string, string>} */
let columnOf = {};
/** The side columns that are folded away, each by its first pane. */
let folded = recall("folded", /** @type {string[]} */ ([]));

/** @param {string} id */
export const hasPane = (id) => id in columnOf;

/** @param {string[]} ids */
const fold = (ids) => remember("folded", (folded = ids));

export const isNarrow = () => NARROW.matches;

/** Brings a pane to the front. @param {string} id */
export function showPane(id) {
  wanted = [id, ...wanted.filter((other) => other !== id)];
  if (tabKey) remember(tabKey, id, "sessionStorage");
  if (folded.includes(columnOf[id])) fold(folded.filter((other) => other !== columnOf[id]));
  redraw();
}

/** A phone reloads a page that was out of sight, and should come back on the same tab. @param {string} seat */
export function keepTab(seat) {
  tabKey = `tab.${seat}`;
  const earlier = recall(tabKey, "", "sessionStorage");
  if (earlier && isNarrow()) showPane(earlier);
}

/** @param {Pane[]} panes */
const frontOf = (panes) => wanted.flatMap((id) => panes.filter((pane) => pane.id === id))[0] ?? panes[0];

/** @param {Column[]} layout */
export function workspace(layout) {
  const columns = layout
    .map(({ panes, width }) => ({ width, panes: /** @type {Pane[]} */ (panes.filter(Boolean)) }))
    .filter(({ panes }) => panes.length);
  const all = columns.flatMap(({ panes }) => panes);
  const only = isNarrow() ? frontOf(all) : undefined;
  columnOf = Object.fromEntries(columns.flatMap(({ panes }) => panes.map(({ id }) => [id, panes[0].id])));
  const map = columns.findIndex(({ panes }) => panes.some(({ id }) => id === "map"));
  const folds = columns.map((_, index) => !only && map >= 0 && index !== map);
  const away = columns.map(({ panes }, index) => folds[index] && folded.includes(panes[0].id));
  const widths = columns.map(({ width }, index) => (away[index] ? "auto" : width));
  return h(
    ".workspace",
    {
      class: { narrow: only },
      style: { "grid-template-columns": only ? null : widths.join(" ") },
    },
    columns.map(({ panes }, index) => {
      const front = away[index] ? undefined : (only ?? frontOf(panes));
      return h(
        ".column",
        { key: panes[0].id, hidden: only && !panes.includes(only), class: { folded: away[index] } },
        !only && (panes.length > 1 || away[index]) && tabs(panes, front),
        folds[index] &&
          !away[index] &&
          h(
            "button.fold",
            {
              "aria-label": t("Fold away {name}", { name: front?.label }),
              "data-side": index < map ? "left" : "right",
              onclick: () => fold([...folded, panes[0].id]),
            },
            icon(index < map ? "back" : "forward"),
          ),
        // A pane out of sight keeps its typed text and scroll position, and costs nothing to update.
        panes.map((pane) =>
          h(
            "section.pane",
            { key: pane.id, hidden: pane !== front, "aria-label": pane.label, "data-pane": pane.id },
            memo("body", pane === front ? [{}] : null, () => h(".pane-body", pane.draw())),
          ),
        ),
      );
    }),
    only && tabs(all, only),
  );
}

/** @param {Pane[]} panes @param {Pane} [front] */
function tabs(panes, front) {
  return h(
    ".tabs",
    { role: "tablist", class: { many: panes.length > 3 } },
    panes.map((pane) =>
      h(
        "button",
        {
          key: pane.id,
          role: "tab",
          "aria-selected": pane === front,
          class: { alert: pane.alert && pane !== front },
          onclick: () => showPane(pane.id),
          // So that something can be dragged from one pane to another behind it.
          ondragenter: () => showPane(pane.id),
        },
        icon(pane.icon),
        pane.label,
      ),
    ),
  );
}
