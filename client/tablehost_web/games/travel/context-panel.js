/** The selected place, or else the current one. */
import { h } from "../../core/dom.js";
import { avatar } from "../../ui/avatar.js";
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
    { "aria-label": "Ort", tabindex: 0 },
    h("p.eyebrow", own?.location === place.id ? "Aktueller Ort" : "Ausgewählter Ort"),
    h("h2", place.name),
    h("img", { src: place.artwork, alt: "" }),
    h("p.ar-description", place.description),
    h(
      "dl",
      h("dt", "Empfohlene Stufe"),
      h("dd", low === high ? low : `${low}–${high}`),
      h("dt", "Gebiet"),
      h("dd", { "data-danger": place.safe ? "LOW" : "MEDIUM" }, place.safe ? "Sicher" : "Unsicher"),
      h("dt", "Jagd"),
      h("dd", place.hunting ? "Möglich" : "Nicht möglich"),
    ),
    people.length > 0 && [
      h("p.eyebrow", "Reisende"),
      h(
        "ul.stack",
        people.map(({ id, name, portrait, travel }) =>
          h(
            "li.row",
            { key: id },
            avatar({ name, portrait, kind: "hero" }),
            h("span.grow", name),
            travel && h("small", "unterwegs"),
          ),
        ),
      ),
    ],
  );
}
