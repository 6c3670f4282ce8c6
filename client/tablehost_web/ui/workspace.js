/** Panes in columns. A column with several has tabs; on a narrow screen all become one row of tabs. */
import { h, memo, redraw } from "../core/dom.js";
import { icon } from "./icons.js";

/** @typedef {{panes: (Pane | false | undefined)[], width: string}} Column `width` is a CSS grid track. */

const NARROW = matchMedia("(max-width: 920px)");
/** Pane ids, the most recently asked for first. @type {string[]} */
let wanted = [];

export const isNarrow = () => NARROW.matches;

/** Brings a pane to the front. @param {string} id */
export function showPane(id) {
  wanted = [id, ...wanted.filter((other) => other !== id)];
  redraw();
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
  return h(
    ".workspace",
    {
      class: { narrow: only },
      style: { "grid-template-columns": only ? null : columns.map(({ width }) => width).join(" ") },
    },
    columns.map(({ panes }) => {
      const front = only ?? frontOf(panes);
      return h(
        ".column",
        { key: panes[0].id, hidden: !panes.includes(front) },
        !only && panes.length > 1 && tabs(panes, front),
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

/** @param {Pane[]} panes @param {Pane} front */
function tabs(panes, front) {
  return h(
    ".tabs",
    { role: "tablist" },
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
