/** A window over the page that can be dragged by its title and resized. */
import { component, h } from "../core/dom.js";

const GRIP = 60;

export const floatingWindow = component((/** @type {{title: string, content: Child}} */ _) => {
  let [left, top] = [420, 190];
  /** @type {Point | undefined} */
  let held;
  return ({ title, content }) =>
    h(
      "section.floating",
      {
        "aria-label": title,
        style: {
          left: `${Math.min(left, innerWidth - GRIP)}px`,
          top: `${Math.min(top, innerHeight - GRIP)}px`,
        },
      },
      h(
        "h2",
        {
          onpointerdown(event, bar) {
            bar.setPointerCapture(event.pointerId);
            held = [event.clientX - left, event.clientY - top];
          },
          onpointermove({ clientX, clientY }) {
            if (held) [left, top] = [Math.max(0, clientX - held[0]), Math.max(0, clientY - held[1])];
          },
          onlostpointercapture: () => (held = undefined),
        },
        title,
      ),
      h(".pane-body", content),
    );
});
