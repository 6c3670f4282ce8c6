/** What the player has picked on the board, and what a click on each tile would then do. */
import { same } from "./board.js";

/** @typedef {Offer & {effects?: Record<string, number>}} Order */

export class Selection {
  /** @type {string | undefined} */
  unitId;
  /** `orders` for moves and attacks, `deploy`, or an ability's name. */
  mode = "orders";
  /** The tile under the mouse or the keyboard, or the one tapped once. @type {Point | undefined} */
  aim;
  /** A GM is playing this turn for someone else. */
  actingFor = false;
  #turn = "";

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
  }

  /** Call before drawing. Each turn starts with its first unit picked. */
  follow() {
    const { turn } = this.table.view.table.match;
    if (turn !== this.#turn) {
      [this.#turn, this.actingFor] = [turn, false];
      this.pick(undefined);
    }
    if (!this.unit) this.pick(this.ready[0]?.id);
    if (!this.orders.length) this.mode = "orders";
  }

  /** @param {string | undefined} id */
  pick(id, mode = "orders") {
    [this.unitId, this.mode, this.aim] = [id, mode, undefined];
  }

  /** @returns {Entity | undefined} */
  get unit() {
    return this.table.view.units[this.unitId ?? ""];
  }

  /** @returns {Entity[]} */
  get units() {
    return Object.values(this.table.view.units).sort((a, b) => a.id.localeCompare(b.id));
  }

  /** The units that can still move, or do something that touches someone. */
  get ready() {
    return this.units.filter((unit) =>
      this.offersOf(unit).some(({ effects }) => !effects || Object.keys(effects).length),
    );
  }

  /** @param {{offers?: Offer[]} | undefined} entity @returns {Order[]} */
  offersOf(entity) {
    return this.table.plays ? (entity?.offers ?? []).filter((one) => this.actingFor || !one.act_for) : [];
  }

  /** The picked unit's orders of one mode. @param {string} mode */
  ordersIn(mode) {
    return this.offersOf(this.unit).filter(
      ({ name, args }) => (args.ability ?? (name === "unit.deploy" ? "deploy" : "orders")) === mode,
    );
  }

  get orders() {
    return this.ordersIn(this.mode);
  }

  /** @param {Order} order @returns {Point} */
  tileOf({ args }) {
    return args.to ?? args.at ?? this.table.view.units[args.target].at;
  }

  /** The change in health to show on each unit. An area shows only where it is aimed. @returns {Record<string, number>} */
  get previews() {
    const shown = this.orders.filter((one) => this.mode !== "area_damage" || same(one.args.at, this.aim));
    return Object.assign({}, ...shown.map(({ effects }) => effects));
  }

  /**
   * Only an order gives a promise, so that a tap which picks or aims may be followed by another at once.
   * @param {Point} at @param {Order | undefined} order
   */
  click(at, order) {
    if (!order) return this.pick(this.units.find((unit) => same(unit.at, at))?.id ?? this.unitId);
    // A finger cannot hover, so its first tap shows who the blast would catch.
    if (this.mode === "area_damage" && !same(at, this.aim)) return void (this.aim = at);
    return this.#give(order);
  }

  /** The unit whose order it was is picked, to be given another. @param {Offer} undo */
  async takeBack(undo) {
    const last = this.table.all("cards").findLast(({ unit, applied }) => unit && applied);
    await this.table.accept(undo);
    this.pick(last?.unit ?? this.unitId);
  }

  /** @param {Order} order */
  async #give(order) {
    await this.table.accept(order);
    this.pick(this.ready.some(({ id }) => id === this.unitId) ? this.unitId : undefined);
  }
}
