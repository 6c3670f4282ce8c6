/** The steps of a guide as entries in the browser's history, so that its Back button goes back one step. */
import { redraw } from "../../core/dom.js";
import { randomId } from "../../core/http.js";

/** `left` is called when Back leaves the first step. @param {() => void} left */
export function guideSteps(left) {
  const guide = randomId();
  const inside = () => history.state?.guide === guide;
  let step = 0;
  function follow() {
    if (inside()) step = history.state.step;
    else left();
    redraw();
  }
  history.pushState({ guide, step }, "");
  addEventListener("popstate", follow);
  return {
    get step() {
      return step;
    },
    next: () => history.pushState({ guide, step: ++step }, ""),
    back: () => history.back(),
    end() {
      removeEventListener("popstate", follow);
      if (inside()) history.go(-1 - step);
    },
  };
}
