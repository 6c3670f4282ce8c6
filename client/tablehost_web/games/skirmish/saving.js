/** Saving a draft of a scenario that someone else may be editing too. */
import { randomId } from "../../core/http.js";
import { changesIn } from "../../ui/questions.js";
import { isUnsaved, storeDraft } from "./screens.js";

/** @typedef {import("./screens.js").Draft} Draft */
/** @typedef {{content: Json, version: string}} Saved */

/** With sorted keys and without empty ones, so that the server's copy compares equal to the page's. @param {any} value @returns {any} */
function tidy(value) {
  if (Array.isArray(value)) return value.map(tidy);
  if (typeof value !== "object") return value;
  const filled = Object.keys(value).filter((key) => value[key] != null);
  return Object.fromEntries(filled.sort().map((key) => [key, tidy(value[key])]));
}

/** @param {unknown} a @param {unknown} b */
const alike = (a, b) => JSON.stringify(tidy(a)) === JSON.stringify(tidy(b));

/** The parts that two people can change side by side. @param {Json} content @returns {Json} */
function partsOf({ name, description, units, ...battlefield }) {
  /** @param {string} team */
  const of = (team) => units.filter((/** @type {Json} */ unit) => unit.team === team);
  return tidy({ name, description, teamAlpha: of("alpha"), teamBravo: of("bravo"), battlefield });
}

/** Rests the draft on another save. The content changes in place, because the editors hold it. @param {Draft} draft @param {Saved} saved @param {Json} content */
function rebase(draft, saved, content) {
  if (!alike(partsOf(draft.content).battlefield, partsOf(content).battlefield)) draft.past = [];
  Object.assign(draft.content, { objective: null }, content);
  draft.version = saved.version;
  draft.saved = JSON.stringify(alike(content, saved.content) ? draft.content : saved.content);
}

/** A draft without edits of its own follows what is saved at the table. @param {Table} table @param {Draft} draft */
export async function follow(table, draft) {
  const { version } = draft;
  /** @type {Saved} */
  const saved = await table.query("scenario.get", { scenario: draft.id });
  if (draft.version !== version || saved.version === version) return;
  if (!isUnsaved(draft) || alike(draft.content, saved.content)) rebase(draft, saved, saved.content);
}

/** Takes in what was saved meanwhile, and asks where both changed the same part. @param {Table} table @param {Draft} draft */
async function merge(table, draft) {
  /** @type {Saved} */
  const saved = await table.query("scenario.get", { scenario: draft.id });
  const theirs = partsOf(saved.content);
  const labels = { teamAlpha: "Team Alpha", teamBravo: "Team Bravo" };
  const mine = await changesIn(partsOf(JSON.parse(draft.saved)), partsOf(draft.content), theirs, labels);
  const { name, description, teamAlpha, teamBravo, battlefield } = { ...theirs, ...mine };
  rebase(draft, saved, { name, description, units: [...teamAlpha, ...teamBravo], ...battlefield });
}

/**
 * A new scenario gets its id here, so that a save which is sent again after a reload makes no second one.
 * @param {Table} table @param {Draft} draft @returns {Promise<Json>}
 */
export async function save(table, draft) {
  draft.id ??= `s${randomId()}`;
  storeDraft(table, draft);
  const text = JSON.stringify(draft.content);
  // Someone may have deleted it meanwhile. It is then made again.
  const expect = table.view.library[draft.id] && (draft.version ?? "");
  try {
    const args = { scenario: draft.id, create: true, content: JSON.parse(text), expect };
    const result = await table.send("scenario.save", args);
    storeDraft(table, Object.assign(draft, { saved: text, version: result.version }));
    return result;
  } catch (refusal) {
    if (/** @type {Json} */ (refusal).code !== "stale") throw refusal;
    if (table.view.library[draft.id]) await merge(table, draft);
    return save(table, draft);
  }
}
