/** Where in the notebook this person is. */
import { redraw } from "../core/dom.js";
import { recall, remember } from "../core/storage.js";

export const notebook = {
  editing: false,
  /** The pages that led here, for Back. @type {string[]} */
  trail: [],
  /** The page whose pin the next click on the map places. @type {string | undefined} */
  pinning: undefined,
  /** The page that this person last asked to delete. @type {string | undefined} */
  deleting: undefined,
};

/** It outlives a reload. @param {Table} table @returns {Json | undefined} */
export const openedPage = (table) => table.view.notes[recall(`page.${table.id}`, "", "sessionStorage")];

/** Null turns to the contents. @param {Table} table @param {string | null} id */
export function turnTo(table, id, { editing = false, from = "" } = {}) {
  remember(`page.${table.id}`, id, "sessionStorage");
  Object.assign(notebook, { editing, trail: from ? [...notebook.trail, from] : [] });
  redraw();
}

/** @param {Table} table */
export function turnBack(table) {
  const trail = notebook.trail.filter((id) => table.view.notes[id]);
  turnTo(table, trail.pop() ?? null);
  notebook.trail = trail;
}

/** @param {Table} table @param {Json} fields */
export async function newPage(table, fields) {
  const { note } = await table.send("note.save", { share: table.isGm ? "gm" : "party", ...fields });
  turnTo(table, note, { editing: true, from: openedPage(table)?.id });
}
