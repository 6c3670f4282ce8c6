/** Which screen this tab shows, and the scenario that this person is editing. Both survive a reload. */
import { recall, remember } from "../../core/storage.js";

/**
 * @typedef {object} Draft
 * @property {string} [id] Missing until it is first saved.
 * @property {Json} content
 * @property {string} saved The content as it last was on the server, or when the editor opened.
 * @property {string} [version] The server's name for that content.
 * @property {string[]} [past] Earlier battlefields, for Undo.
 * @property {"teams" | "battlefield"} tab
 */

/** @param {Table} table */
const draftKey = (table) => `skirmish.draft.${table.id}.${table.you.member}`;

/** @param {Table} table */
export const storedDraft = (table) => recall(draftKey(table), /** @type {Draft | null} */ (null));

/** @param {Table} table @param {Draft | null} draft */
export const storeDraft = (table, draft) => remember(draftKey(table), draft);

/** @param {Draft | null} draft */
export const isUnsaved = (draft) => draft !== null && JSON.stringify(draft.content) !== draft.saved;

/** @param {Table} table @param {"battle" | "lobby" | "editor"} screen */
export const goTo = (table, screen) => remember(`skirmish.screen.${table.id}`, screen, "sessionStorage");

/** @param {Table} table */
export function screenOf(table) {
  if (!table.plays) return "battle";
  const wanted = recall(`skirmish.screen.${table.id}`, /** @type {string} */ ("battle"), "sessionStorage");
  if (wanted === "editor" && storedDraft(table)) return "editor";
  return wanted === "battle" && table.view.table.match ? "battle" : "lobby";
}
