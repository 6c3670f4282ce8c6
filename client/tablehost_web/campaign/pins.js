/** The notebook's pins on a GM's map. */
import { h } from "../core/dom.js";
import { t } from "../core/words.js";
import { focus } from "../table/creatures/selection.js";
import { CELL } from "../map/camera.js";
import { mapLayers } from "../map/layers.js";
import { notebook, openedPage } from "./open-page.js";

/** The map would take the pointer for a drag. @type {Props} */
const OWN_CLICKS = { onpointerdown: (event) => event.stopPropagation() };

/** Takes a GM's map to a page's pin, near enough to tell its monsters apart. @param {Table} table @param {string} page */
export function lookAtRoom(table, page) {
  const pin = table.view.pins[page];
  if (!table.view.scenes[pin?.scene]) return;
  focus.scene = pin.scene === table.view.table.stage.scene ? undefined : pin.scene;
  focus.place = pin.at;
}

/** @param {(table: Table, page: string) => void} open */
export function drawPins(open) {
  mapLayers.push((table, scene, camera) => {
    const placing = table.view.notes[notebook.pinning ?? ""];
    /** @param {MouseEvent} click */
    function place(click) {
      notebook.pinning = undefined;
      return table.send("pin.place", {
        note: placing.id,
        scene: scene.id,
        at: camera.cellAt(click).map(Math.floor),
      });
    }
    const pins = Object.values(table.view.pins ?? {})
      .filter((pin) => pin.scene === scene.id)
      .flatMap((pin) => [pin.at, ...pin.also].map((at) => ({ ...pin, at })));
    return (
      table.isGm && [
        pins.map(({ id, at, number }) =>
          h(
            "button.map-pin",
            {
              key: `${id} ${at}`,
              "aria-label": t("Room {number}: {title}", { number, title: table.view.notes[id]?.title }),
              "aria-current": openedPage(table)?.id === id ? "true" : null,
              "data-tip": table.view.notes[id]?.title,
              // At the square's corner, so that no token hides it.
              style: { left: `${at[0] * CELL}px`, top: `${at[1] * CELL}px` },
              ...OWN_CLICKS,
              onclick: () => open(table, id),
            },
            number,
          ),
        ),
        placing &&
          h(".pin-catcher", {
            ...OWN_CLICKS,
            onclick: place,
            style: { width: `${scene.cols * CELL}px`, height: `${scene.rows * CELL}px` },
          }),
      ]
    );
  });
}
