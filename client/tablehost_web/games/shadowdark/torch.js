/** The torch in the top bar. It counts down to the server's deadline by the server's clock. */
import { component, h, redraw } from "../../core/dom.js";
import { countdown } from "../../core/words.js";
import { openMenu } from "../../ui/dialogs.js";
import { icon } from "../../ui/icons.js";

const WARNING_SECONDS = 600;

export const torch = component((/** @type {{table: Table}} */ { table }, onRemove) => {
  const ticking = setInterval(() => table.view.table.torch.ends && redraw(), 500);
  onRemove(() => clearInterval(ticking));
  return () => {
    /** @type {{offers: Offer[], [more: string]: any}} */
    const { lit, hidden, ends, paused_with, offers } = /** @type {any} */ (table.view.table.torch);
    const left = ends ? ends - table.now() : paused_with;
    const content = [
      icon(paused_with == null ? "flame" : "pause"),
      h("span", !lit ? "No light" : left == null ? "Lit" : countdown(left)),
      hidden && left != null && icon("hidden"),
    ];
    const props = { class: { lit, low: left != null && left <= WARNING_SECONDS }, title: "The torch" };
    if (!table.plays) return h("span.torch", props, content);
    return h(
      "button.torch",
      {
        ...props,
        "aria-haspopup": "menu",
        onclick: (_, anchor) =>
          openMenu(
            anchor,
            offers.map((offer) => ({ label: offer.label, run: () => table.accept(offer) })),
          ),
      },
      content,
    );
  };
});
