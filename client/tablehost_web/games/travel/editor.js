/** The GM's dialogs for places and roads. */
import { h } from "../../core/dom.js";
import { Refusal } from "../../core/feedback.js";
import { t } from "../../core/words.js";
import { button, iconButton } from "../../ui/controls.js";
import { confirmed, openForm } from "../../ui/dialogs.js";
import { checkField, numberField, selectField, textField, typedAmount } from "../../ui/fields.js";
import { changesIn } from "../../ui/questions.js";
import { choosePicture } from "../../table/pictures.js";
import { DANGERS, duration } from "./selection.js";

const MAX_LEVEL = 1000;
const LABELS = {
  name: t("Name"),
  description: t("Description"),
  levels: t("Recommended level"),
  at: t("Position"),
  picture: t("Picture"),
  seconds: t("Travel time in seconds"),
  percent: t("Ambush in percent"),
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
        t("Delete “{name}”?", { name }),
        [
          h("p", t("Its roads go with it.")),
          naming(table, t("Back to the starting place"), ({ location }) => location === id),
          naming(table, t("The journey there ends for"), ({ travel }) => travel?.targetLocation.id === id),
        ],
        t("Delete"),
      )
    )
      await table.send("place.delete", { place: id }).then(close);
  };
  const level = { required: true, min: 1, max: MAX_LEVEL };
  const percent = { required: true, min: 0, max: 100, step: "any" };
  openForm(
    id ? t("Edit place") : t("New place"),
    t("Save"),
    () => [
      textField(t("Name"), set, "name", { required: true, autofocus: !id }),
      textField(t("Description"), set, "description", { rows: 3 }),
      h(
        ".form-grid.tight",
        numberField(t("Level from"), set.levels, "0", level),
        numberField(t("Level to"), set.levels, "1", level),
        set.at && [
          numberField(t("Left, %"), set.at, "0", percent),
          numberField(t("Top, %"), set.at, "1", percent),
        ],
      ),
      h(
        ".form-grid",
        checkField(t("Safe"), set, "safe"),
        checkField(t("Hunting possible"), set, "hunting"),
        checkField(t("Starting place"), form, "start", { disabled: isStart }),
      ),
      h(
        ".row",
        form.artwork && h("img.ar-thumbnail", { src: form.artwork, alt: "" }),
        set.picture
          ? button(t("Remove picture"), () => ([set.picture, form.artwork] = [null, place.scenery]))
          : button(t("Upload a picture"), upload, { icon: "image" }),
      ),
      id && roadList(table, id),
    ],
    save,
    { more: (close) => id && !isStart && button(t("Delete"), remove(close), { danger: true }) },
  );
}

/** @param {Json} road @param {string} between */
const describe = (road, between) =>
  [
    duration(road.seconds),
    t("Danger: {danger}", { danger: DANGERS[road.danger] }),
    !road.enabled && t("closed to travel"),
  ]
    .filter(Boolean)
    .join(between);

/** @param {Table} table @param {string} origin */
function roadList(table, origin) {
  const roads = table.all("roads").filter((road) => road.origin === origin);
  const free = table
    .all("places")
    .filter(({ id }) => id !== origin && !roads.some(({ target }) => target === id));
  return h(
    "fieldset",
    h("legend", t("Roads from here")),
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
            h("small", describe(road, " · ")),
          ),
          iconButton("trash", t("Delete the road to {name}", { name }), () => deleteRoad(table, road)),
        );
      }),
    ),
    free.length > 0 &&
      button(
        t("New road"),
        () =>
          editRoad(table, { origin, target: free[0].id, seconds: 30, ambush_chance: 0, enabled: true }, free),
        { icon: "plus", small: true },
      ),
  );
}

/** @param {Table} table @param {Json} road */
async function deleteRoad(table, { origin, target }) {
  const text = [
    h("p", t("This applies at once, even if you do not save the place.")),
    table.view.roads[`${target}>${origin}`] && h("p", t("The road back stays.")),
    naming(
      table,
      t("Still travelling to its end"),
      ({ location, travel }) => location === origin && travel?.targetLocation.id === target,
    ),
  ];
  if (
    await confirmed(
      t("Delete the road to “{name}”?", { name: table.view.places[target].name }),
      text,
      t("Delete"),
    )
  )
    await table.send("road.delete", { origin, target });
}

/** What the form edits of a road. @param {Json} road */
const termsOf = ({ seconds, ambush_chance, enabled }) => ({
  seconds,
  percent: Math.round(1e4 * ambush_chance) / 100,
  enabled,
});

/** @param {Json} road @param {Json} terms @param {string} question */
const mayReplace = async (road, terms, question) =>
  !road ||
  JSON.stringify(termsOf(road)) === JSON.stringify(terms) ||
  confirmed(question, t("It exists already: {terms}.", { terms: describe(road, ", ") }), t("Replace"));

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
      !(id || (await mayReplace(there, terms, t("Replace the road?")))) ||
      (both_ways && !(await mayReplace(wayBack(), terms, t("Replace the road back?"))))
    )
      throw new Refusal("clash", t("Nothing is saved yet."));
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
    id ? t("Edit road") : t("New road"),
    t("Save"),
    () => [
      selectField(
        t("Leads to"),
        form,
        "target",
        targets.map((place) => [place.id, place.name]),
      ),
      h(
        ".form-grid",
        textField(t("Travel time in seconds"), form, "seconds", {
          required: true,
          hint: t("+10 or -3 work too."),
        }),
        numberField(t("Ambush in percent"), form, "percent", {
          required: true,
          min: 0,
          max: 100,
          step: "any",
          hint: t("Players see only the danger."),
        }),
      ),
      checkField(t("Open to travel"), form, "enabled"),
      checkField(t("For the road back too"), form, "both_ways", {
        checked: bothWays(),
        hint: wayBack() && t("The road back exists already: {time}.", { time: duration(wayBack().seconds) }),
      }),
    ],
    save,
  );
}
