/** The notebook: a pane where the game has one for it, and else a dialog. */
import { h } from "../core/dom.js";
import { toast } from "../core/feedback.js";
import { recall, remember } from "../core/storage.js";
import { t } from "../core/words.js";
import { openDialog } from "../ui/dialogs.js";
import { hasPane, showPane } from "../ui/workspace.js";
import { cardsInSight, watchCards, watchQuestions } from "../table/cards-pane.js";
import { afterImport } from "../table/importer.js";
import { contents } from "./contents.js";
import { openedPage, turnTo } from "./open-page.js";
import { pageView } from "./page.js";
import { drawPins } from "./pins.js";

drawPins(openNotes);
afterImport.push((table, { imported }) => {
  if (!imported.some(({ kind }) => kind === "adventure")) return;
  turnTo(table, null);
  showPane("notebook");
});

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

/** A game's own adventure begins, once, at the page that says how to run it. @param {Table} table */
function openFirstPage(table) {
  if (!table.isGm || table.view.table.info.template !== "adventure" || recall(`begun.${table.id}`, false))
    return;
  remember(`begun.${table.id}`, true);
  turnTo(table, table.all("notes").find(({ id }) => !table.view.pins[id])?.id ?? null);
  showPane("map");
  showPane("notebook");
}

/** Tells a player of a handout, and of a passage or a check that they may not have in sight. @param {Table} table */
export function watchHandouts(table) {
  /** @type {Json | undefined} */
  let known;
  table.listen((frame) => {
    if (frame.type === "snapshot") openFirstPage(table);
    for (const note of table.isGm ? [] : Object.values(frame.changes?.notes ?? {}))
      if (note && !known?.[note.id] && note.author !== table.you.member && !(note.shown && cardsInSight()))
        toast(note.shown ? note.title : t("New note: {title}", note), {
          label: t("Read"),
          run: () => openNotes(table, note.id),
        });
    known = table.live?.notes;
  });
  watchQuestions(table, (card) =>
    card.rolls?.some((/** @type {Json} */ row) => row.offers?.length)
      ? t("The GM asks for a roll: {title}", card)
      : undefined,
  );
  watchCards(table, (card) => {
    if (card.kind === "loot" && !table.isGm && !cardsInSight())
      toast(card.title, { label: t("Show"), run: () => showPane("cards") });
  });
}
