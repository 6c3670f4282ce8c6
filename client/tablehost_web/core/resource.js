/** Data that a component fetches while it draws. */
import { redraw } from "./dom.js";

const RETRY_MS = 1500;

/**
 * Returns a function to call in every draw. It loads again when `key` changes, keeps the last answer
 * meanwhile, and ignores an answer that a newer question has overtaken. While the server cannot be
 * reached it asks again, for as long as it is drawn.
 * @template [T=Json]
 * @returns {(key: unknown, load: () => Promise<T>) => {data?: T, error?: string, loading: boolean}}
 */
export function resource() {
  /** @type {{data?: T, error?: string, loading: boolean}} */
  let state = { loading: true };
  let asked = "";
  /** @param {string} question */
  function askAgain(question) {
    if (asked !== question) return;
    asked = "";
    redraw();
  }
  return (key, load) => {
    const question = JSON.stringify([key]);
    if (question !== asked) {
      asked = question;
      state = { ...state, loading: true };
      load()
        .then(
          (data) => ({ data, loading: false }),
          (error) => {
            if (error.code === "unavailable") setTimeout(askAgain, RETRY_MS, question);
            return { data: state.data, error: error.message, loading: false };
          },
        )
        .then((answer) => {
          if (asked === question) state = answer;
          redraw();
        });
    }
    return state;
  };
}
