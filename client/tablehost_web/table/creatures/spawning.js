/** Bringing a library's monsters to the table. */
import { h } from "../../core/dom.js";
import { toast } from "../../core/feedback.js";
import { t } from "../../core/words.js";
import { stepper } from "../../ui/controls.js";
import { checkField } from "../../ui/fields.js";
import { viewedScene } from "./selection.js";

/** @typedef {{count: number, hidden: boolean}} Arrival */

/** @param {Table} table @param {{id: string, name: string}} entry @param {Arrival} [arrival] */
export async function spawn(table, { id, name }, arrival) {
  await table.send("creature.spawn", { entry: id, scene: viewedScene(table)?.id, ...arrival });
  toast(t("{name} is at the table.", { name }));
}

/** @param {Arrival} arrival */
export function arrivalFields(arrival) {
  return h(
    ".row.wrap",
    stepper(t("How many"), arrival.count, (count) => (arrival.count = count), {
      min: 1,
      text: `× ${arrival.count}`,
    }),
    checkField(t("Hidden from the players"), arrival, "hidden"),
  );
}
