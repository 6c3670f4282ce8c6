/** The artwork, with places, roads and travellers drawn over it. */
import { component, h, redraw } from "../../core/dom.js";
import { t } from "../../core/words.js";
import { avatar } from "../../ui/avatar.js";
import { chip } from "../../ui/controls.js";
import { icon } from "../../ui/icons.js";
import { editPlace } from "./editor.js";
import { inPixels, layOut, separate } from "./layout.js";
import { currentPlace, isOpen, ownCharacter, progressOf, roadTo, screen } from "./selection.js";
import { travelPanel, trouble } from "./travel-panel.js";

/** @typedef {(place: string) => Point} Spots Where each place is drawn, in pixels. */

const SAG = 0.08;
const DRAG_PIXELS = 5;
const FACES = 3;
/** @type {Point} */
const TRAVELLER = [124, 30];

/** The place that a GM is dragging. @type {{id: string, from: Point, at?: Point} | undefined} */
let held;

/** @param {Point} at */
const placed = ([x, y]) => ({ left: `${x}px`, top: `${y}px` });

/** A road sags a little, the same way in both directions. @param {Point} from @param {Point} to @returns {Point} */
const bend = (from, to) => [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2 + SAG * Math.abs(from[0] - to[0])];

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
    {
      "aria-label": t("World map"),
      class: { editing },
      style: { "background-image": `url(${here.artwork})` },
    },
    h(".ar-smoke"),
    h(".ar-embers"),
    h(
      ".ar-heading",
      h(".grow", h("h2", here.name), trouble(table)),
      table.isGm && chip([icon("edit"), t("Edit world")], editing, () => (screen.editing = !editing)),
    ),
    map({ table, editing }),
    travelPanel(table, editing),
  );
}

/** It scrolls once its places need more room than it has. */
const map = component((/** @type {{table: Table, editing: boolean}} */ _) => {
  /** A place's size, which the style sheet sets, and the field that leaves room for one at each edge. @type {[Point, Point] | undefined} */
  let sizes;
  let laidOut = "";
  /** @type {ReturnType<typeof layOut>} */
  let layout;

  /** @param {HTMLElement} element */
  function measure(element) {
    const observer = new ResizeObserver(() => {
      const style = getComputedStyle(element);
      const [width, height] = ["width", "height"].map((side) =>
        parseFloat(style.getPropertyValue(`--place-${side}`)),
      );
      const room = (/** @type {number} */ length) => Math.max(Math.floor(length), 1);
      const outer = element.getBoundingClientRect();
      sizes = [
        [width, height],
        [room(outer.width - width), room(outer.height - height)],
      ];
      redraw();
    });
    observer.observe(element);
    return () => observer.disconnect();
  }

  /** @param {Table} table @param {boolean} editing @param {[Point, Point]} sizes */
  function ground(table, editing, sizes) {
    // By id, so that a new name moves nothing.
    const ids = Object.keys(table.view.places).sort();
    const wanted = ids.map((id) => table.view.places[id].at);
    const question = String([wanted, sizes]);
    if (question !== laidOut) [layout, laidOut] = [layOut(wanted, ...sizes), question];
    const { field, points } = layout;
    /** @type {Spots} */
    const spot = (id) => (held?.id === id && held.at ? inPixels(held.at, field) : points[ids.indexOf(id)]);
    const here = currentPlace(table).id;
    return h(
      ".ar-ground",
      h(
        ".ar-field",
        {
          style: { width: `${field[0]}px`, height: `${field[1]}px` },
          onclick: (event, element) =>
            editing && event.target === element && editPlace(table, { at: pointed(element, event) }),
        },
        roads(table, spot),
        table.all("places").map((place) => node(table, place, spot(place.id), editing)),
        travellers(table, spot, field),
        h("i.ar-here", { key: here + field, style: placed(spot(here)), ref: bringIntoView }),
      ),
    );
  }

  return ({ table, editing }) => h(".ar-map", { ref: measure }, sizes && ground(table, editing, sizes));
});

/** Scrolls the map alone, and not the page around it. @param {HTMLElement} mark */
function bringIntoView(mark) {
  const frame = /** @type {HTMLElement} */ (mark.closest(".ar-map"));
  const [at, box] = [mark.getBoundingClientRect(), frame.getBoundingClientRect()];
  frame.scrollBy(at.left - box.left - box.width / 2, at.top - box.top - box.height / 2);
}

/** Halfway along a one-way road. @param {string} id @param {Point} from @param {Point} to */
function arrow(id, from, to) {
  const degrees = (Math.atan2(to[1] - from[1], to[0] - from[0]) * 180) / Math.PI;
  const transform = `translate(${along(from, to, 0.5)}) rotate(${degrees})`;
  return h("polygon.one-way", { key: `${id} arrow`, points: "-8,-8 10,0 -8,8 -3,0", transform });
}

/** @param {Table} table @param {Spots} spot */
function roads(table, spot) {
  const own = ownCharacter(table);
  const heading = own?.travel?.targetLocation.id ?? screen.selected;
  return h(
    "svg.ar-roads",
    { "aria-hidden": true },
    table.all("roads").map(({ id, origin, target, enabled }) => {
      const [from, to] = [origin, target].sort().map(spot);
      const leadsBack = isOpen(table, target, origin);
      if (!enabled && leadsBack) return null;
      return [
        h("path", {
          key: id,
          d: `M${from}Q${bend(from, to)} ${to}`,
          class: { closed: !enabled, chosen: enabled && origin === own?.location && target === heading },
        }),
        enabled && !leadsBack && arrow(id, spot(origin), spot(target)),
      ];
    }),
  );
}

/** @param {Table} table @param {Json} place @param {Point} at @param {boolean} editing */
function node(table, place, at, editing) {
  const own = ownCharacter(table);
  const [current, goal] = [own?.location === place.id, own?.travel?.targetLocation.id === place.id];
  const reachable = Boolean(roadTo(table, place.id));
  const state = goal
    ? t("Journey's end")
    : current
      ? own?.travel
        ? t("Starting point")
        : t("Current place")
      : reachable
        ? isOpen(table, place.id, own?.location)
          ? t("Within reach")
          : t("No road back")
        : own && t("No direct road");
  const present = table.all("characters").filter(({ location, travel }) => location === place.id && !travel);
  const choose = () =>
    Object.assign(screen, { selected: current ? undefined : place.id, failure: undefined });
  return h(
    "button.ar-node",
    {
      key: place.id,
      class: { current, reachable },
      "aria-pressed": goal || screen.selected === place.id,
      style: placed(at),
      ...(editing ? dragging(table, place) : { onclick: choose }),
    },
    h(
      "span.ar-present",
      present.slice(0, FACES).map(({ name, portrait }) => avatar({ name, portrait, kind: "hero" })),
      present.length > FACES && h("small", `+${present.length - FACES}`),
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

/** Those who travel together go side by side. @param {Table} table @param {Spots} spot @param {Point} field */
function travellers(table, spot, field) {
  const underWay = table.all("characters").filter(({ travel }) => travel);
  const points = underWay.map(({ travel }) =>
    along(spot(travel.originLocation.id), spot(travel.targetLocation.id), progressOf(table, travel).done),
  );
  separate(points, TRAVELLER, field);
  return underWay.map(({ id, name, portrait }, index) =>
    h(
      ".ar-traveller",
      {
        key: id,
        style: placed(points[index]),
        class: { "at-the-edge": points[index][0] + TRAVELLER[0] / 2 > field[0] },
      },
      avatar({ name, portrait, kind: "hero" }),
      h("small", name),
    ),
  );
}
