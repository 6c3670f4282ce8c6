/** A GM's edits of one scene, each with the way back. */

/** @typedef {[command: string, args: Json]} Step */

export class Steps {
  /** @type {Step[]} */
  undone = [];
  /** @type {Step[]} */
  done = [];
  /** Edits go one after the other, so that a quick second click builds on the first. @type {Promise<unknown>} */
  #last = Promise.resolve();
  #send;
  #mayTravel;

  /**
   * @param {(step: Step, after?: Promise<unknown>) => Promise<[result: Json, back: Step | undefined]>} send
   * @param {(step: Step) => unknown} mayTravel Asked before a step is undone or redone.
   */
  constructor(send, mayTravel = () => true) {
    this.#send = send;
    this.#mayTravel = mayTravel;
  }

  /** @template T @param {() => Promise<T>} work */
  #inTurn(work) {
    const result = this.#last.then(work);
    this.#last = result.catch(() => {});
    return result;
  }

  /** Returns the command's result. While it waits for its turn, it outlives a reload. @param {string} command @param {Json} args */
  take(command, args) {
    const answer = this.#send([command, args], this.#last);
    return this.#inTurn(async () => {
      const [result, back] = await answer;
      if (back) {
        this.done.push(back);
        this.undone = [];
      }
      return result;
    });
  }

  /** @param {boolean} back */
  travel(back) {
    return this.#inTurn(async () => {
      const [from, to] = back ? [this.done, this.undone] : [this.undone, this.done];
      const step = from.at(-1);
      if (!step || !(await this.#mayTravel(step))) return;
      const [, again] = await this.#send(step);
      if (again) to.push(again);
      from.pop();
    });
  }

  undo = () => this.travel(true);
  redo = () => this.travel(false);
}
