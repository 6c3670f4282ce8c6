/** The notebook: a pane where the game has one for it, and else a dialog. */
import { h } from "../core/dom.js";
import { toast } from "../core/feedback.js";
import { t } from "../core/words.js";
import { openDialog } from "../ui/dialogs.js";
import { hasPane, showPane } from "../ui/workspace.js";
import { contents } from "./contents.js";
import { openedPage, turnTo } from "./open-page.js";
import { pageView } from "./page.js";

/** @param {Table} table */
function notebookView(table) {
  const note = openedPage(table);
  return note ? pageView({ key: note.id, table, note }) : contents({ table });
}

/** @param {Table} table @returns {Pane | false} */
export const notebookPane = (table) =>
  table.you.role !== "spectator" && {
    id: "notebook",
    label: t("Notes"),
    icon: "note",
    draw: () => notebookView(table),
  };

/** @param {Table} table @param {string} [page] */
export function openNotes(table, page) {
  if (page) turnTo(table, page);
  if (hasPane("notebook")) showPane("notebook");
  else if (!document.querySelector(".notebook"))
    openDialog(t("Notes and handouts"), () => h(".notebook-dialog", notebookView(table)), { wide: true });
}

/** Tells a player when a handout arrives, or a passage that they may not have in sight. @param {Table} table */
export function watchHandouts(table) {
  /** @type {Json | undefined} */
  let known;
  table.listen((frame) => {
    const cardsInSight = () => document.querySelector("[data-pane=cards]:not([hidden])");
    for (const note of table.isGm ? [] : Object.values(frame.changes?.notes ?? {}))
      if (note && !known?.[note.id] && note.author !== table.you.member && !(note.shown && cardsInSight()))
        toast(note.shown ? note.title : t("New note: {title}", note), {
          label: t("Read"),
          run: () => openNotes(table, note.id),
        });
    known = table.live?.notes;
  });
}
