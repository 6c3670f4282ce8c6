/** Small pages that say one thing. */
import { h } from "../core/dom.js";
import { Refusal } from "../core/feedback.js";
import { asset } from "../core/http.js";
import { t } from "../core/words.js";
import { button } from "../ui/controls.js";

export const brand = () =>
  h("a.brand", { href: "/" }, h("img", { src: asset("icon.svg"), alt: "" }), "Tablehost");

/** @param {Child[]} content */
export const smallPage = (...content) => h("main.small-page", brand(), h(".panel.stack", content));

/** An installed app has no address bar. A link may come amid a message's text, and lead to a new address. */
export function linkField() {
  /** @param {string} text */
  function follow(text) {
    const [link] =
      /https?:\/\/[\w.:[\]-]+\/(t\/[\w-]+(\/overlay|\/tv)?(#[\w-]+)?|#host=[\w-]+)/i.exec(text) ?? [];
    if (!link)
      throw new Refusal(
        "bad_request",
        t("That is not a link to a table. Paste the whole link from your GM."),
      );
    if (link === location.href) location.reload();
    else location.assign(link);
  }
  return h(
    "form.row.link-field",
    { onsubmit: (_, form) => follow(form.elements[0].value) },
    h("input.grow", {
      inputmode: "url",
      autocomplete: "off",
      autocapitalize: "off",
      placeholder: t("Paste a link"),
      "aria-label": t("Paste a link"),
    }),
    h("button", t("Open")),
  );
}

/** @param {string} message */
export function messagePage(message) {
  return smallPage(
    h("h1", t("This table is closed to you for now")),
    h("p", { role: "alert" }, message),
    linkField(),
    h(
      ".row",
      button(t("Try again"), () => location.reload()),
      h("a.button", { href: "/" }, t("Home")),
    ),
  );
}
