/** Asking for a rehearsal, and following its figures as they come. */
import { redraw } from "../../core/dom.js";
import { Refusal } from "../../core/feedback.js";
import { reasonFor, t } from "../../core/words.js";

/** Time for one more tap on a stepper. */
const SETTLE_MS = 200;

export class Runs {
  /** Of the present question, so far. @type {Json | undefined} */
  figures;
  /** Of the question before. @type {Json | undefined} */
  before;
  error = "";
  running = false;
  /** The last that were not cut short. @type {Json | undefined} */
  #finished;
  #started = 0;
  #asking = new AbortController();

  /** @param {Table} table @param {Json} args @param {boolean} differs It is another fight than the last. */
  async start(table, args, differs) {
    this.cancel();
    const { signal } = (this.#asking = new AbortController());
    if (this.figures?.done) this.#finished = this.figures;
    if (differs) this.before = this.#finished ?? this.before ?? this.figures;
    Object.assign(this, { figures: undefined, error: "", running: true });
    if (this.#started++) await new Promise((done) => setTimeout(done, SETTLE_MS));
    try {
      const asked = { body: args, params: { progress: 1 }, signal };
      for await (const line of linesOf(await table.request("queries/fight.rehearse", asked))) {
        if (line.code) throw new Refusal(line.code, reasonFor(line));
        if (!signal.aborted) this.figures = line;
        redraw();
      }
      if (!this.figures?.done) throw new Error("It ended early.");
    } catch (error) {
      if (signal.aborted) return;
      this.error = error instanceof Refusal ? error.message : t("The connection broke off. Try again.");
    }
    if (!signal.aborted) this.running = false;
    redraw();
  }

  cancel() {
    this.#asking.abort();
    this.running = false;
  }
}

/** @param {Response} response @returns {AsyncGenerator<Json>} */
async function* linesOf({ body }) {
  const reader = /** @type {ReadableStream} */ (body).pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = "", read; !(read = await reader.read()).done;) {
    const lines = (rest + read.value).split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines) yield JSON.parse(line);
  }
}
