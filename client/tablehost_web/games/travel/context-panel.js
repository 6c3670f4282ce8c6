/** The selected place, or else the current one. */
import { h } from "../../core/dom.js";
import { t } from "../../core/words.js";
import { avatar } from "../../ui/avatar.js";
import { button } from "../../ui/controls.js";
import { openMenu } from "../../ui/dialogs.js";
import { currentPlace, ownCharacter, screen } from "./selection.js";

/** @param {Table} table */
export function contextPanel(table) {
  const own = ownCharacter(table);
  const place = table.view.places[screen.selected ?? own?.travel?.targetLocation.id] ?? currentPlace(table);
  const [low, high] = place.levels;
  const people = table
    .all("characters")
    .filter(({ location, travel }) => (travel?.targetLocation.id ?? location) === place.id);
  return h(
    "aside.ar-context",
    { "aria-label": t("Place"), tabindex: 0 },
    h("p.eyebrow", own?.location === place.id ? t("Current place") : t("Selected place")),
    h("h2", place.name),
    h("img", { src: place.artwork, alt: "" }),
    h("p.ar-description", place.description),
    h(
      "dl",
      h("dt", t("Recommended level")),
      h("dd", low === high ? low : `${low}–${high}`),
      h("dt", t("Area")),
      h("dd", { "data-danger": place.safe ? "LOW" : "MEDIUM" }, place.safe ? t("Safe") : t("Unsafe")),
      h("dt", t("Hunt")),
      h("dd", place.hunting ? t("Possible") : t("Not possible")),
    ),
    people.length > 0 && [
      h("p.eyebrow", t("Travellers")),
      h(
        "ul.stack",
        people.map(({ id, name, portrait, travel }) =>
          h(
            "li.row",
            { key: id },
            avatar({ name, portrait, kind: "hero" }),
            h("span.grow", name),
            travel && h("small", t("on the road")),
          ),
        ),
      ),
    ],
    table.isGm && bringHere(table, place),
  );
}

/** @param {Table} table @param {Json} place */
function bringHere(table, place) {
  const away = table.all("characters").filter(({ location, travel }) => travel || location !== place.id);
  const items = () =>
    away.map(({ id, name }) => ({
      label: name,
      run: () => table.send("character.move", { character: id, place: place.id }),
    }));
  return (
    away.length > 0 &&
    button(t("Bring someone here"), (_, anchor) => openMenu(anchor, items()), {
      icon: "people",
      "aria-haspopup": "menu",
    })
  );
}
