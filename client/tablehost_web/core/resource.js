/** Data that a component fetches while it draws. */
import { redraw } from "./dom.js";

/**
 * Returns a function to call in every draw. It loads again when `key` changes, keeps the last answer
 * meanwhile, and ignores an answer that a newer question has overtaken.
 * @template [T=Json]
 * @returns {(key: unknown, load: () => Promise<T>) => {data?: T, error?: string, loading: boolean}}
 */
export function resource() {
  /** @type {{data?: T, error?: string, loading: boolean}} */
  let state = { loading: true };
  let asked = "";
  return (key, load) => {
    const question = JSON.stringify([key]);
    if (question !== asked) {
      asked = question;
      state = { ...state, loading: true };
      load()
        .then(
          (data) => ({ data, loading: false }),
          (error) => ({ data: state.data, error: error.message, loading: false }),
        )
        .then((answer) => {
          if (asked === question) state = answer;
          redraw();
        });
    }
    return state;
  };
}
