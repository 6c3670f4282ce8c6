/** The panel under the map: nothing picked, a target picked, or on the road. */
import { h } from "../../core/dom.js";
import { api } from "../../core/http.js";
import { button, meter } from "../../ui/controls.js";
import { editPlace } from "./editor.js";
import { DANGERS, duration, ownCharacter, progressOf, roadTo, screen, timeLeft } from "./selection.js";

/** @param {Table} table @param {string} target */
async function setOut(table, target) {
  screen.failure = undefined;
  await api("/api/travel", { secret: table.token, body: { targetLocationId: target } }).catch(
    ({ message }) => (screen.failure = { message, target }),
  );
}

/** @param {Table} table */
export function trouble(table) {
  // A request whose answer was lost may have begun the journey all the same.
  if (ownCharacter(table)?.travel) screen.failure = undefined;
  const { failure } = screen;
  const lost = table.connection.status === "lost";
  function retry() {
    table.connection.check();
    return failure && setOut(table, failure.target);
  }
  return (
    (failure || lost) &&
    h(
      ".ar-trouble",
      { role: "alert" },
      h("span", failure?.message ?? "Der Server antwortet nicht. Eine begonnene Reise läuft dort weiter."),
      button("Erneut versuchen", retry),
    )
  );
}

/** @param {string} label @param {Child} value @param {Props} props */
const fact = (label, value, props = {}) => h(".ar-fact", h("dt", label), h("dd", props, value));

/** @param {Table} table @param {boolean} editing */
export const travelPanel = (table, editing) =>
  h("section.ar-travel", { "aria-label": "Reise" }, editing ? editingHelp(table) : modes(table));

/** @param {Table} table */
const editingHelp = (table) => [
  h("p", "Ziehe einen Ort, um ihn zu verschieben. Ein Klick öffnet ihn mit seinen Wegen."),
  button("Neuer Ort", () => editPlace(table, { at: [50, 30] }), { icon: "plus", primary: true }),
];

/** @param {Table} table */
function modes(table) {
  const own = ownCharacter(table);
  const [place, road] = [table.view.places[screen.selected ?? ""], roadTo(table, screen.selected)];
  if (own?.travel) {
    const { left, done } = progressOf(table, own.travel);
    return [
      h(
        "dl",
        fact("Ziel", own.travel.targetLocation.name),
        fact("Ankunft in", timeLeft(left), { class: { "ar-countdown": true } }),
      ),
      button(left ? "Unterwegs …" : "Ankunft …", undefined, { disabled: true }),
      meter(done, 1, "mana"),
    ];
  }
  if (!own || !table.plays) return h("p", "Wähle einen Ort, um mehr über ihn zu erfahren.");
  if (!place)
    return h(
      "p",
      own.offers.length
        ? "Wähle auf der Karte einen erreichbaren Ort."
        : table.isGm
          ? "Von hier führt noch kein Weg fort. Lege unter „Welt bearbeiten“ Orte und Wege an."
          : "Von hier führt noch kein Weg fort.",
    );
  if (!road) return h("p", `Von hier führt kein direkter Weg zum Ort „${place.name}“.`);
  return [
    h(
      "dl",
      fact("Ziel", place.name),
      fact("Reisezeit", duration(road.seconds)),
      fact("Gefahr", DANGERS[road.danger], { "data-danger": road.danger }),
    ),
    button("Reise beginnen", () => setOut(table, place.id), { primary: true }),
  ];
}
