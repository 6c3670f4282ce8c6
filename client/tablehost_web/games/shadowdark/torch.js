/** The torch in the top bar. It counts down to the server's deadline by the server's clock. */
import { component, h, redraw } from "../../core/dom.js";
import { countdown } from "../../core/words.js";
import { confirmed, openMenu } from "../../ui/dialogs.js";
import { icon } from "../../ui/icons.js";

const WARNING_SECONDS = 600;

/** Asks first where the time that is left would be lost. @param {Table} table @param {Offer} offer */
async function choose(table, offer) {
  const title = { "torch.light": "Replace the torch?", "torch.douse": "Put the torch out?" }[offer.name];
  const text = "What is left of the torch that is lit now is lost, for everyone.";
  if (!title || !table.view.table.torch.lit || (await confirmed(title, text, offer.label)))
    await table.accept(offer);
}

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
            offers.map((offer) => ({ label: offer.label, run: () => choose(table, offer) })),
          ),
      },
      content,
    );
  };
});
