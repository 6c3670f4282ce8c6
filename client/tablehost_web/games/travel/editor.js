/** The GM's dialogs for places and roads. */
import { h } from "../../core/dom.js";
import { Refusal } from "../../core/feedback.js";
import { button, iconButton } from "../../ui/controls.js";
import { confirmed, openForm } from "../../ui/dialogs.js";
import { checkField, numberField, selectField, textField, typedAmount } from "../../ui/fields.js";
import { changesIn } from "../../ui/questions.js";
import { choosePicture } from "../../table/pictures.js";
import { DANGERS, duration } from "./selection.js";

const MAX_LEVEL = 1000;
const LABELS = {
  name: "Name",
  description: "Beschreibung",
  levels: "Empfohlene Stufe",
  at: "Lage",
  picture: "Bild",
  seconds: "Reisezeit in Sekunden",
  percent: "Hinterhalt in Prozent",
};

/** What the form edits of a place. @param {Json} place @returns {Json} */
const fieldsOf = ({
  name = "",
  description = "",
  safe = false,
  hunting = false,
  picture = null,
  at,
  levels = [1, 1],
}) => structuredClone({ name, description, safe, hunting, picture, at, levels });

/** Who a deletion touches, as a sentence. @param {Table} table @param {string} lead @param {(character: Json) => unknown} touched */
function naming(table, lead, touched) {
  const names = table
    .all("characters")
    .filter(touched)
    .map(({ name }) => name);
  return names.length > 0 && h("p", `${lead}: ${names.join(", ")}.`);
}

/** @param {Table} table @param {Json} place Without an id, a new one; without `at`, the server finds it room. */
export function editPlace(table, place) {
  const { id, name } = place;
  const set = fieldsOf(place);
  const isStart = id === table.view.table.world.start;
  const form = { start: isStart, artwork: place.artwork };
  async function save() {
    const now = table.view.places[id] ?? place;
    const changes = id ? await changesIn(fieldsOf(place), set, fieldsOf(now), LABELS) : set;
    await table.send("place.save", { place: id, set: changes, start: form.start && !isStart });
  }
  async function upload() {
    const uploaded = await choosePicture(table);
    if (uploaded) [set.picture, form.artwork] = [uploaded.picture, uploaded.url];
  }
  /** @param {() => void} close */
  const remove = (close) => async () => {
    if (
      await confirmed(
        `„${name}“ löschen?`,
        [
          h("p", "Seine Wege verschwinden mit ihm."),
          naming(table, "Zurück zum Startort", ({ location }) => location === id),
          naming(table, "Die Reise dorthin endet für", ({ travel }) => travel?.targetLocation.id === id),
        ],
        "Löschen",
      )
    )
      await table.send("place.delete", { place: id }).then(close);
  };
  const level = { required: true, min: 1, max: MAX_LEVEL };
  const percent = { required: true, min: 0, max: 100, step: "any" };
  openForm(
    id ? "Ort bearbeiten" : "Neuer Ort",
    "Speichern",
    () => [
      textField("Name", set, "name", { required: true, autofocus: !id }),
      textField("Beschreibung", set, "description", { rows: 3 }),
      h(
        ".form-grid.tight",
        numberField("Stufe von", set.levels, "0", level),
        numberField("Stufe bis", set.levels, "1", level),
        set.at && [
          numberField("Links, %", set.at, "0", percent),
          numberField("Oben, %", set.at, "1", percent),
        ],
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
    save,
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
          iconButton("trash", `Weg nach ${name} löschen`, () => deleteRoad(table, road)),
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

/** @param {Table} table @param {Json} road */
async function deleteRoad(table, { origin, target }) {
  const text = [
    h("p", "Das gilt sofort, auch wenn du den Ort nicht speicherst."),
    table.view.roads[`${target}>${origin}`] && h("p", "Der Rückweg bleibt."),
    naming(
      table,
      "Noch bis zum Ziel unterwegs",
      ({ location, travel }) => location === origin && travel?.targetLocation.id === target,
    ),
  ];
  if (await confirmed(`Weg nach „${table.view.places[target].name}“ löschen?`, text, "Löschen"))
    await table.send("road.delete", { origin, target });
}

/** What the form edits of a road. @param {Json} road */
const termsOf = ({ seconds, ambush_chance, enabled }) => ({
  seconds,
  percent: Math.round(1e4 * ambush_chance) / 100,
  enabled,
});

/** @param {Json} road @param {Json} terms @param {string} which */
const mayReplace = async (road, terms, which) =>
  !road ||
  JSON.stringify(termsOf(road)) === JSON.stringify(terms) ||
  confirmed(
    `${which} ersetzen?`,
    `Es gibt ihn schon: ${duration(road.seconds)}, Gefahr: ${DANGERS[road.danger]}${road.enabled ? "" : ", gesperrt"}.`,
    "Ersetzen",
  );

/** @param {Table} table @param {Json} road @param {Json[]} targets */
function editRoad(table, road, targets) {
  const { id, origin, target } = road;
  /** `both_ways` is undefined until it is clicked. @type {Json} */
  const form = { ...termsOf(road), seconds: String(road.seconds), target };
  const wayBack = () => table.view.roads[`${form.target}>${origin}`];
  const bothWays = () => form.both_ways ?? (!id && !wayBack());
  async function save() {
    const [there, both_ways] = [table.view.roads[`${origin}>${form.target}`], bothWays()];
    let terms = {
      seconds: typedAmount(form.seconds, road.seconds),
      percent: form.percent,
      enabled: form.enabled,
    };
    if (id && there)
      terms = { ...termsOf(there), ...(await changesIn(termsOf(road), terms, termsOf(there), LABELS)) };
    if (
      !(id || (await mayReplace(there, terms, "Weg"))) ||
      (both_ways && !(await mayReplace(wayBack(), terms, "Rückweg")))
    )
      throw new Refusal("clash", "Noch ist nichts gespeichert.");
    const { seconds, percent, enabled } = terms;
    await table.send("road.save", {
      origin,
      target: form.target,
      seconds,
      ambush_chance: percent / 100,
      enabled,
      both_ways,
    });
  }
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
        textField("Reisezeit in Sekunden", form, "seconds", { required: true, hint: "Auch +10 oder -3." }),
        numberField("Hinterhalt in Prozent", form, "percent", {
          required: true,
          min: 0,
          max: 100,
          step: "any",
          hint: "Spieler sehen nur die Gefahr.",
        }),
      ),
      checkField("Offen", form, "enabled"),
      checkField("Auch für den Rückweg", form, "both_ways", {
        checked: bothWays(),
        hint: wayBack() && `Den Rückweg gibt es schon: ${duration(wayBack().seconds)}.`,
      }),
    ],
    save,
  );
}
