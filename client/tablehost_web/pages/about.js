import { h } from "../core/dom.js";
import { t } from "../core/words.js";
import { smallPage } from "./message.js";

/** @param {About} about */
export function aboutPage(about) {
  document.title = t("About Tablehost");
  return () =>
    smallPage(
      h("h1", t("About Tablehost")),
      h(
        "p",
        t(
          "A self-hosted server for tabletop games. It rolls the dice, keeps every moment of play, and shows each person only what their role may see. It is free software under the MIT licence.",
        ),
      ),
      about.games.map((game) => game.notice && [h("h2", game.title), h("p.muted", t(game.notice))]),
    );
}
