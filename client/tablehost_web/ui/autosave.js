/** Text that saves itself as it is typed. */
import { component, h, redraw } from "../core/dom.js";
import { perform, Refusal } from "../core/feedback.js";
import { t } from "../core/words.js";
import { changesIn } from "./questions.js";

const PAUSE_MS = 600;

/**
 * @typedef {object} SavedText
 * @property {string} label
 * @property {string} value The text as the table has it now.
 * @property {(text: string) => Promise<unknown>} save
 * @property {Props} [props] With `rows` it has several lines.
 */

/**
 * Saves after a pause in typing, and when the person leaves the field or the page. If someone else has changed
 * the text meanwhile, it asks whose stands. Give it a `key` that names what the text belongs to.
 */
export const savedText = component((/** @type {SavedText} */ field, onRemove) => {
  /** What is in the field, until the table has it. @type {string | undefined} */
  let typed;
  /** The text that the typing started from, and each that was sent since. @type {string[]} */
  let known = [];
  /** What the table has taken since the last drawing, which `field` does not know yet. @type {string | undefined} */
  let taken;
  let [timer, asking] = [0, false];
  /** @type {HTMLElement} */
  let element;

  /** The server may trim a name, and that must not eat the space before the next word. */
  const standing = () => known.findLast((text) => text.trim() === field.value.trim());

  async function save() {
    const text = typed;
    if (text === undefined || asking || (known.length > 1 && text === known.at(-1))) return;
    if (standing() === undefined && !(await outranks(text))) return void (typed = undefined);
    known.push(text);
    try {
      await field.save(text);
      taken = text;
    } catch (error) {
      known = known.filter((other, index) => !index || other !== text);
      if (!(error instanceof Refusal) || error.code !== "stale") throw error;
      // Someone else's text is on its way here, and the next try will ask about it.
      if (element.isConnected) timer = setTimeout(flush, PAUSE_MS);
      else throw error;
    }
  }

  /** @param {string} text */
  async function outranks(text) {
    const { label, value } = field;
    asking = true;
    const changes = await changesIn({ text: known[0] }, { text }, { text: value }, { text: label }).finally(
      () => (asking = false),
    );
    known = [value];
    return "text" in changes;
  }

  function flush() {
    clearTimeout(timer);
    if (typed !== undefined) Promise.resolve(perform(element, save)).then(redraw);
  }

  addEventListener("pagehide", flush);
  onRemove(() => {
    removeEventListener("pagehide", flush);
    flush();
  });
  return (now) => {
    field = now;
    if (typed === taken) typed = undefined;
    taken = undefined;
    return h(
      ".field.saved-text",
      h(
        "label",
        h("span", field.label),
        h(field.props?.rows ? "textarea" : "input", {
          autocomplete: "off",
          ...field.props,
          value: typed ?? standing() ?? field.value,
          ref: (input) => void (element = input),
          onblur: flush,
          oninput(_, input) {
            if (typed === undefined) known = [field.value];
            typed = input.value;
            clearTimeout(timer);
            timer = setTimeout(flush, PAUSE_MS);
          },
        }),
      ),
      h("small", known.length > 0 && (typed === undefined ? t("Saved") : t("Not saved yet"))),
    );
  };
});
