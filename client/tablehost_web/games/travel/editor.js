/** The GM's dialogs for places and roads. */
import { h } from "../../core/dom.js";
import { button, iconButton } from "../../ui/controls.js";
import { confirmed, openForm } from "../../ui/dialogs.js";
import { checkField, numberField, selectField, textField } from "../../ui/fields.js";
import { choosePicture } from "../../table/pictures.js";
import { DANGERS, duration } from "./selection.js";

/** @param {Table} table @param {Json} place Without an id, a new one. */
export function editPlace(table, place) {
  const {
    id,
    name = "",
    description = "",
    safe = false,
    hunting = false,
    picture = null,
    levels = [1, 1],
  } = place;
  /** @type {Json} */
  const set = { name, description, safe, hunting, picture, at: [...place.at], levels: [...levels] };
  const isStart = id === table.view.table.world.start;
  const form = { start: isStart, artwork: place.artwork };
  async function upload() {
    const uploaded = await choosePicture(table);
    if (uploaded) [set.picture, form.artwork] = [uploaded.picture, uploaded.url];
  }
  /** @param {() => void} close */
  const remove = (close) => async () => {
    if (
      await confirmed(
        `„${name}“ löschen?`,
        "Seine Wege verschwinden mit ihm. Wer dort steht, kehrt zum Startort zurück.",
        "Löschen",
      )
    )
      await table.send("place.delete", { place: id }).then(close);
  };
  const percent = { required: true, min: 0, max: 100, step: "any" };
  openForm(
    id ? "Ort bearbeiten" : "Neuer Ort",
    "Speichern",
    () => [
      textField("Name", set, "name", { required: true, autofocus: !id }),
      textField("Beschreibung", set, "description", { rows: 3 }),
      h(
        ".form-grid.tight",
        numberField("Stufe von", set.levels, "0", { required: true, min: 1 }),
        numberField("Stufe bis", set.levels, "1", { required: true, min: 1 }),
        numberField("Links, %", set.at, "0", percent),
        numberField("Oben, %", set.at, "1", percent),
      ),
      h(
        ".form-grid",
        checkField("Sicher", set, "safe"),
        checkField("Jagd möglich", set, "hunting"),
        checkField("Startort", form, "start", { disabled: isStart }),
      ),
      h(
        ".row",
        form.artwork && h("img.ar-thumbnail", { src: form.artwork, alt: "" }),
        set.picture
          ? button("Bild entfernen", () => ([set.picture, form.artwork] = [null, place.scenery]))
          : button("Bild hochladen", upload, { icon: "image" }),
      ),
      id && roadList(table, id),
    ],
    () => table.send("place.save", { place: id, set, start: form.start }),
    { more: (close) => id && !isStart && button("Löschen", remove(close), { danger: true }) },
  );
}

/** @param {Table} table @param {string} origin */
function roadList(table, origin) {
  const roads = table.all("roads").filter((road) => road.origin === origin);
  const free = table
    .all("places")
    .filter(({ id }) => id !== origin && !roads.some(({ target }) => target === id));
  return h(
    "fieldset",
    h("legend", "Wege von hier"),
    h(
      "ul.list",
      roads.map((road) => {
        const { name } = table.view.places[road.target];
        return h(
          "li.row",
          { key: road.id },
          h(
            "button.plain.grow",
            { type: "button", onclick: () => editRoad(table, road, [table.view.places[road.target]]) },
            h("strong", name),
            h(
              "small",
              [duration(road.seconds), `Gefahr: ${DANGERS[road.danger]}`, !road.enabled && "gesperrt"]
                .filter(Boolean)
                .join(" · "),
            ),
          ),
          iconButton("trash", `Weg nach ${name} löschen`, () =>
            table.send("road.delete", { origin, target: road.target }),
          ),
        );
      }),
    ),
    free.length > 0 &&
      button(
        "Neuer Weg",
        () =>
          editRoad(table, { origin, target: free[0].id, seconds: 30, ambush_chance: 0, enabled: true }, free),
        { icon: "plus", small: true },
      ),
  );
}

/** @param {Table} table @param {Json} road @param {Json[]} targets */
function editRoad(table, { id, origin, target, seconds, ambush_chance, enabled }, targets) {
  const form = { origin, target, seconds, enabled, both_ways: !id };
  const chance = { percent: Math.round(1e4 * ambush_chance) / 100 };
  openForm(
    id ? "Weg bearbeiten" : "Neuer Weg",
    "Speichern",
    () => [
      selectField(
        "Nach",
        form,
        "target",
        targets.map((place) => [place.id, place.name]),
      ),
      h(
        ".form-grid",
        numberField("Reisezeit in Sekunden", form, "seconds", { required: true, min: 1 }),
        numberField("Hinterhalt in Prozent", chance, "percent", {
          required: true,
          min: 0,
          max: 100,
          step: "any",
          hint: "Spieler sehen nur die Gefahr.",
        }),
      ),
      checkField("Offen", form, "enabled"),
      checkField("Auch für den Rückweg", form, "both_ways"),
    ],
    () => table.send("road.save", { ...form, ambush_chance: chance.percent / 100 }),
  );
}
