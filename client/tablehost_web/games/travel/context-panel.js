/** The selected place, or else the current one. */
import { h } from "../../core/dom.js";
import { t } from "../../core/words.js";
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
  );
}
