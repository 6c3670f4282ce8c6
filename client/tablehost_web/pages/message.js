/** Small pages that say one thing. */
import { h } from "../core/dom.js";
import { t } from "../core/words.js";
import { button } from "../ui/controls.js";

export const brand = () =>
  h("a.brand", { href: "/" }, h("img", { src: "/static/icon.svg", alt: "" }), "Tablehost");

/** @param {Child[]} content */
export const smallPage = (...content) => h("main.small-page", brand(), h(".panel.stack", content));

/** @param {string} message */
export function messagePage(message) {
  return smallPage(
    h("h1", t("This table is closed to you for now")),
    h("p", { role: "alert" }, message),
    h(
      ".row",
      button(t("Try again"), () => location.reload()),
      h("a.button", { href: "/" }, t("Home")),
    ),
  );
}
