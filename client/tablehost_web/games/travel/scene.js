/** The artwork, with places, roads and travellers drawn over it. */
import { h } from "../../core/dom.js";
import { avatar } from "../../ui/avatar.js";
import { chip } from "../../ui/controls.js";
import { icon } from "../../ui/icons.js";
import { editPlace } from "./editor.js";
import { currentPlace, ownCharacter, progressOf, roadTo, screen } from "./selection.js";
import { travelPanel, trouble } from "./travel-panel.js";

const SAG = 9;
const DRAG_PIXELS = 5;

/** The place that a GM is dragging. @type {{id: string, from: Point, at?: Point} | undefined} */
let held;

/** @param {Json} place @returns {Point} */
const spot = (place) => (held?.id === place.id && held?.at) || place.at;

/** @param {Point} at */
const placed = ([x, y]) => ({ left: `${x}%`, top: `${y}%` });

/** A road sags a little, the same way in both directions. @param {Point} from @param {Point} to @returns {Point} */
const bend = (from, to) => [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2 + SAG];

/** @param {Point} from @param {Point} to @param {number} done @returns {Point} */
function along(from, to, done) {
  const [x, y] = [0, 1].map(
    (axis) =>
      (1 - done) ** 2 * from[axis] + 2 * done * (1 - done) * bend(from, to)[axis] + done ** 2 * to[axis],
  );
  return [x, y];
}

/** @param {Element} field @param {MouseEvent} event @returns {Point} */
function pointed(field, { clientX, clientY }) {
  const { left, top, width, height } = field.getBoundingClientRect();
  const [x, y] = [(clientX - left) / width, (clientY - top) / height].map((share) =>
    Math.round(100 * Math.max(0, Math.min(share, 1))),
  );
  return [x, y];
}

/** @param {Table} table */
export function scene(table) {
  const editing = screen.editing && table.isGm;
  const here = currentPlace(table);
  return h(
    "section.ar-scene",
    { "aria-label": "Weltkarte", class: { editing }, style: { "background-image": `url(${here.artwork})` } },
    h(".ar-smoke"),
    h(".ar-embers"),
    h(
      ".ar-heading",
      h("h2", here.name),
      table.isGm && chip([icon("edit"), "Welt bearbeiten"], editing, () => (screen.editing = !editing)),
    ),
    trouble(table),
    h(
      ".ar-field",
      {
        onclick: (event, field) =>
          editing && event.target === field && editPlace(table, { at: pointed(field, event) }),
      },
      roads(table),
      table.all("places").map((place) => node(table, place, editing)),
      table.all("characters").map((character) => character.travel && traveller(table, character)),
    ),
    travelPanel(table, editing),
  );
}

/** @param {Table} table */
function roads(table) {
  const own = ownCharacter(table);
  const heading = own?.travel?.targetLocation.id ?? screen.selected;
  return h(
    "svg.ar-roads",
    { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": true },
    table.all("roads").map(({ id, origin, target, enabled }) => {
      const [from, to] = [origin, target].sort().map((end) => spot(table.view.places[end]));
      return h("path", {
        key: id,
        d: `M${from}Q${bend(from, to)} ${to}`,
        class: { closed: !enabled, chosen: enabled && origin === own?.location && target === heading },
      });
    }),
  );
}

/** @param {Table} table @param {Json} place @param {boolean} editing */
function node(table, place, editing) {
  const own = ownCharacter(table);
  const [current, goal] = [own?.location === place.id, own?.travel?.targetLocation.id === place.id];
  const reachable = Boolean(roadTo(table, place.id));
  const state = goal
    ? "Reiseziel"
    : current
      ? own?.travel
        ? "Aufbruchsort"
        : "Aktueller Ort"
      : reachable
        ? "Erreichbar"
        : own && "Kein direkter Weg";
  const present = table.all("characters").filter(({ location, travel }) => location === place.id && !travel);
  const choose = () =>
    Object.assign(screen, { selected: current ? undefined : place.id, failure: undefined });
  return h(
    "button.ar-node",
    {
      key: place.id,
      class: { current, reachable },
      "aria-pressed": goal || screen.selected === place.id,
      style: placed(spot(place)),
      ...(editing ? dragging(table, place) : { onclick: choose }),
    },
    h(
      "span.ar-present",
      present.slice(0, 5).map(({ name, portrait }) => avatar({ name, portrait, kind: "hero" })),
    ),
    h("span.ar-seal", icon(place.safe ? "shield" : "flame")),
    h("span.ar-label", h("strong", place.name), state && h("small", state)),
  );
}

/** A drag moves a place, and a click opens it. @param {Table} table @param {Json} place @returns {Props} */
function dragging(table, place) {
  return {
    onpointerdown(event, element) {
      element.setPointerCapture(event.pointerId);
      held = { id: place.id, from: [event.clientX, event.clientY] };
    },
    onpointermove(event, element) {
      if (!held || !element.hasPointerCapture(event.pointerId)) return false;
      if (held.at || Math.hypot(event.clientX - held.from[0], event.clientY - held.from[1]) > DRAG_PIXELS)
        held.at = pointed(element.parentElement, event);
      return true;
    },
    onpointerup: () =>
      held?.at &&
      table.send("place.save", { place: place.id, set: { at: held.at } }).finally(() => (held = undefined)),
    onpointercancel: () => (held = undefined),
    onclick: () => !held?.at && editPlace(table, place),
  };
}

/** @param {Table} table @param {Json} character */
function traveller(table, { id, name, portrait, travel }) {
  const [from, to] = [travel.originLocation, travel.targetLocation].map((end) =>
    spot(table.view.places[end.id]),
  );
  return h(
    ".ar-traveller",
    { key: id, style: placed(along(from, to, progressOf(table, travel).done)) },
    h("small", name),
    avatar({ name, portrait, kind: "hero" }),
  );
}
