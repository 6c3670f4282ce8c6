/** The panel under the map: nothing picked, a target picked, or on the road. */
import { h, redraw } from "../../core/dom.js";
import { api } from "../../core/http.js";
import { t } from "../../core/words.js";
import { button, meter } from "../../ui/controls.js";
import { confirmed } from "../../ui/dialogs.js";
import { editPlace } from "./editor.js";
import { DANGERS, duration, ownCharacter, progressOf, roadTo, screen, timeLeft } from "./selection.js";

const PATIENCE_MS = 2000;

/** Whether the route answered in time. @param {Table} table @param {string} target @returns {Promise<boolean>} */
function askedByRoute(table, target) {
  return new Promise((resolve, reject) => {
    setTimeout(resolve, PATIENCE_MS, false);
    api("/api/travel", { secret: table.token, body: { targetLocationId: target } }).then(
      () => resolve(true),
      (refusal) => (refusal.code === "unavailable" ? resolve(false) : reject(refusal)),
    );
  });
}

/** Without an answer the wish waits as a command, through an outage and a reload. @param {Table} table @param {string} target */
async function setOut(table, target) {
  screen.failure = undefined;
  try {
    if (table.connection.status === "live" && (await askedByRoute(table, target))) return;
    const sent = table.send("travel.start", { target });
    redraw();
    await sent;
  } catch (refusal) {
    // A request whose answer was lost may have begun the journey all the same.
    const own = ownCharacter(table);
    if (own?.location !== target && own?.travel?.targetLocation.id !== target)
      screen.failure = /** @type {Error} */ (refusal).message;
  }
}

/** @param {Table} table @param {Json} own */
async function turnBack(table, own) {
  const text = t("You are back at once at “{name}”.", { name: table.view.places[own.location].name });
  const sameJourney = () => ownCharacter(table)?.travel?.startedAt === own.travel.startedAt;
  if (!(await confirmed(t("Turn back?"), text, t("Turn back"), sameJourney))) return;
  const sent = table.send("travel.turn_back");
  redraw();
  await sent;
  screen.selected = undefined;
}

/** It lies over the scene's title, where it hides no place. @param {Table} table */
export function trouble(table) {
  if (ownCharacter(table)?.travel) screen.failure = undefined;
  return (
    table.connection.status === "lost" &&
    h(
      ".ar-trouble",
      { role: "alert" },
      h("span", t("The server does not answer.")),
      button(t("Retry"), () => table.connection.check(), { small: true }),
    )
  );
}

/** @param {string} label @param {Child} value @param {Props} props */
const fact = (label, value, props = {}) => h(".ar-fact", h("dt", label), h("dd", props, value));

/** @param {Table} table @param {boolean} editing */
export const travelPanel = (table, editing) =>
  h("section.ar-travel", { "aria-label": t("Journey") }, editing ? editingHelp(table) : modes(table));

/** @param {Table} table */
const editingHelp = (table) => [
  h("p", t("Drag a place to move it. A click opens it, with its roads.")),
  button(t("New place"), () => editPlace(table, {}), { icon: "plus", primary: true }),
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
        fact(
          t("Destination"),
          (table.view.places[own.travel.targetLocation.id] ?? own.travel.targetLocation).name,
        ),
        fact(t("Arrives in"), timeLeft(left), { class: { "ar-countdown": true } }),
      ),
      button(left ? t("On the road…") : t("Arriving…"), undefined, { disabled: true }),
      table.awaits("travel.turn_back")
        ? h("p", t("You turn back once the server answers, unless you have arrived by then."))
        : left > 0 && table.plays && button(t("Turn back"), () => turnBack(table, own)),
      meter(done, 1, "mana"),
      own.news && h("p.ar-upset", own.news),
    ];
  }
  if (!own || !table.plays)
    return h("p", place ? t("You are watching.") : t("Pick a place to learn more about it."));
  if (table.awaits("travel.start")) return h("p", t("The journey begins once the server answers."));
  if (screen.failure) return h("p.ar-upset", { role: "alert" }, screen.failure);
  if (!place && own.news) return h("p.ar-upset", own.news);
  if (!place)
    return h(
      "p",
      own.offers.length
        ? t("Pick a place within reach on the map.")
        : table.isGm
          ? t("No road leaves here yet. Add places and roads under “Edit world”.")
          : t("No road leaves here yet."),
    );
  if (!road) return h("p", t("No direct road leads from here to “{name}”.", { name: place.name }));
  return [
    h(
      "dl",
      fact(t("Destination"), place.name),
      fact(t("Travel time"), duration(road.seconds)),
      fact(t("Danger"), DANGERS[road.danger], { "data-danger": road.danger }),
    ),
    button(t("Set out"), () => setOut(table, place.id), { primary: true }),
  ];
}
