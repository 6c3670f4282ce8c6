/** Searching the table's library. A game says what can be done with an entry. */
import { component, h, redraw } from "../core/dom.js";
import { resource } from "../core/resource.js";
import { humanize, pageLanguage, t } from "../core/words.js";
import { button, chip, empty, loaded } from "../ui/controls.js";
import { select } from "../ui/fields.js";
import { icon } from "../ui/icons.js";
import { monsterPicture } from "./monster-picture.js";

const PAGE = 40;
const DRAG_TYPE = "application/x-tablehost-entry";
let changes = 0;

/** Such as `Level 1/2` for `level:1/2`. @param {string} tag */
const tagLabel = (tag) => (tag === "npc" ? "NPC" : humanize(tag.replace(":", " ")));

/** A quarter comes before a half, and 2 before 10. @param {string} a @param {string} b */
function byTag(a, b) {
  /** @param {string} tag */
  const key = (tag) =>
    tag.replace(/(\d+)(?:\/(\d+))?$/, (_, whole, part = 1) => String(Math.round((1000 * whole) / part)));
  return key(a).localeCompare(key(b), pageLanguage(), { numeric: true });
}

/** For whoever has changed the library, and should not wait for the view to say so. */
export function libraryChanged() {
  changes++;
  redraw();
}

/** Props that make an element take an entry dragged from the library. @param {(entry: Entry, event: DragEvent) => unknown} take @returns {Props} */
export function takesEntries(take) {
  return {
    ondragover(event) {
      if (event.dataTransfer?.types.includes(DRAG_TYPE)) event.preventDefault();
      return false;
    },
    ondrop(event) {
      const data = event.dataTransfer?.getData(DRAG_TYPE);
      return data && take(JSON.parse(data), event);
    },
  };
}

/**
 * @typedef {object} LibraryProps
 * @property {Table} table
 * @property {[string, string][]} kinds Filters, as comma-separated kinds and a label. The first is on at the start.
 * @property {string} [tag] The filter that is on at the start.
 * @property {(entry: Entry) => unknown} open
 * @property {(entry: Entry) => Child} [actions]
 * @property {Child} [tools]
 */

export const libraryBrowser = component((/** @type {LibraryProps} */ first) => {
  const search = { q: "", kind: first.kinds[0][0], tag: first.tag ?? "", limit: PAGE };
  /** @type {ReturnType<typeof resource<{entries: Entry[], total: number, tags: Record<string, number>}>>} */
  const found = resource();
  /** While one filter is on, the others must still be there to choose. */
  const others = resource();
  /** @param {Partial<typeof search>} change */
  const refine = (change) => void Object.assign(search, { limit: PAGE }, change);
  return ({ table, kinds, open, actions, tools }) => {
    const state = found([search, changes, table.live?.table.library], () =>
      table.get("library", { ...search, tag: search.tag || null }),
    );
    const unfiltered = search.tag
      ? others([search.q, search.kind, changes], () =>
          table.get("library", { ...search, tag: null, limit: 0 }),
        )
      : state;
    const tags = [...new Set([...Object.keys(unfiltered.data?.tags ?? {}), search.tag])]
      .filter(Boolean)
      .sort(byTag);
    return h(
      ".library.stack",
      h(
        ".row",
        h(
          "label.search.grow",
          icon("search"),
          h("input", {
            type: "search",
            "aria-label": t("Search the library"),
            placeholder: t("Search"),
            value: search.q,
            oninput: (_, input) => refine({ q: input.value }),
          }),
        ),
        tools,
      ),
      h(
        ".row.wrap",
        kinds.length > 1 &&
          kinds.map(([kind, label]) => chip(label, kind === search.kind, () => refine({ kind, tag: "" }))),
        tags.length > 0 &&
          select(
            [
              ["", t("Any kind")],
              ...tags.map((tag) => /** @type {[string, string]} */ ([tag, tagLabel(tag)])),
            ],
            search.tag,
            (tag) => refine({ tag }),
            { "aria-label": t("Filter"), class: { compact: true } },
          ),
      ),
      loaded(state, ({ entries, total }) => [
        total === 0 && empty("search", t("Nothing matches. Try another word or filter.")),
        h(
          "ul.list",
          entries.map((entry) =>
            h(
              "li.row",
              {
                key: entry.id,
                draggable: "true",
                ondragstart: (event) => event.dataTransfer?.setData(DRAG_TYPE, JSON.stringify(entry)),
              },
              entry.kind === "monster" && table.view.monster_pictures && monsterPicture(table, entry),
              h(
                "button.plain.grow",
                { onclick: () => open(entry) },
                h("strong", entry.name),
                h("small", entry.caption || humanize(entry.kind)),
              ),
              actions?.(entry),
            ),
          ),
        ),
        total > entries.length &&
          button(
            t("Show more ({count})", { count: total - entries.length }),
            () => void (search.limit += PAGE),
          ),
      ]),
    );
  };
});
