/** A GM's edits of one scene, each with the way back. */
import { Refusal } from "../core/feedback.js";
import { t } from "../core/words.js";

/** @typedef {[command: string, args: Json]} Step */

export class Steps {
  /** @type {Step[]} */
  undone = [];
  /** @type {Step[]} */
  done = [];
  /** What has no answer yet, oldest first. An undo or redo has no `step`. @type {{step?: Step, result: Promise<Json>}[]} */
  waiting = [];
  /** Edits go one after the other, so that one which must be sent again is not overtaken. @type {Promise<unknown>} */
  #last = Promise.resolve();
  /** Counts the answers of no, since one holds for every undo that waits behind it. */
  #declined = 0;
  #wayBack;
  #mayTravel;

  /**
   * @param {Table} table @param {string} scene
   * @param {(command: string, result: Json, before: Scene | undefined) => Step | undefined} wayBack
   * @param {(step: Step) => unknown} mayTravel Asked before a step is undone or redone.
   */
  constructor(table, scene, wayBack, mayTravel = () => true) {
    this.table = table;
    this.scene = scene;
    this.#wayBack = wayBack;
    this.#mayTravel = mayTravel;
  }

  /** @param {(before: Scene | undefined) => Promise<Json>} work @param {Step} [step] */
  #inTurn(work, step) {
    const result = this.#last
      .then(() => work(this.table.live?.scenes[this.scene]))
      .finally(() => this.waiting.shift());
    this.waiting.push({ step, result });
    this.#last = result.catch(() => {});
    return result;
  }

  /** Returns the command's result. A double tap counts once. @param {string} command @param {Json} args */
  take(command, args) {
    /** @type {Step} */
    const step = [command, args];
    const latest = this.waiting.at(-1);
    if (latest && JSON.stringify(latest.step) === JSON.stringify(step)) return latest.result;
    const sent = this.table.send(command, { ...args, scene: this.scene }, this.#last);
    return this.#inTurn(async (before) => {
      const result = await sent;
      const back = this.#wayBack(command, result, before);
      if (back) {
        this.done.push(back);
        this.undone = [];
      }
      return result;
    }, step);
  }

  /** The way back comes with an edit's answer, so behind a waiting edit it could not outlive a reload. @param {boolean} back */
  travel(back) {
    if (this.waiting.length && this.table.connection.status !== "live")
      throw new Refusal("offline", t("Your last change has yet to arrive. Try again once it has."));
    const stacks = () => (back ? [this.done, this.undone] : [this.undone, this.done]);
    const declined = this.#declined;
    const chosen = this.#last.then(async () => {
      const step = stacks()[0].at(-1);
      if (!step || declined !== this.#declined) return undefined;
      if (await this.#mayTravel(step)) return step;
      this.#declined++;
      return undefined;
    });
    const sent = this.table.sendChosen(
      chosen.then((step) => step && [step[0], { ...step[1], scene: this.scene }]),
    );
    return this.#inTurn(async (before) => {
      const [step, result] = await Promise.all([chosen, sent]);
      if (!step) return result;
      const [from, to] = stacks();
      const again = this.#wayBack(step[0], result, before);
      if (again) to.push(again);
      from.pop();
      return result;
    });
  }

  undo = () => this.travel(true);
  redo = () => this.travel(false);
}
