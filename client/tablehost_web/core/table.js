/** One table as this page knows it: the view, who is looking, and every way to talk to the server. */
import { Connection } from "./connection.js";
import { redraw } from "./dom.js";
import { Refusal } from "./feedback.js";
import { api, request } from "./http.js";
import { owes, sendChosen, sendKept } from "./outbox.js";
import { pageLanguage, t, wordedView } from "./words.js";

/**
 * The view after an update. What did not change keeps its identity, which is what `memo` compares.
 * @param {View} view @param {Record<string, Json>} changes @returns {View}
 */
export function withChanges(view, changes) {
  const next = { ...view };
  for (const [name, entities] of Object.entries(wordedView(changes))) {
    next[name] = { ...view[name], ...entities };
    for (const id in entities) if (entities[id] === null) delete next[name][id];
  }
  return next;
}

export class Table {
  /** The present. Undefined until the first snapshot. @type {View | undefined} */
  live;
  /** A past view that stands in for the present. @type {{view: View, time: number} | undefined} */
  past;
  you = { member: "", role: "spectator" };
  seq = 0;
  /** @type {{online: string[], spectators: number}} */
  presence = { online: [], spectators: 0 };
  /** The server runs another version than this page. */
  outdated = false;
  /** @type {Set<(frame: Json) => void>} */
  #listeners = new Set();

  /** @param {string} token @param {About} about @param {GameInfo} game @param {GameClient} client */
  constructor(token, about, game, client) {
    this.id = token.split(".")[0];
    this.token = token;
    this.about = about;
    this.game = game;
    this.client = client;
    this.connection = new Connection(this.id, token, (frame) => this.#receive(frame));
  }

  get view() {
    return /** @type {View} */ (this.past?.view ?? this.live);
  }

  /** False during a replay, like `plays`: nobody can act in the past. */
  get isGm() {
    return this.you.role === "gm" && !this.past;
  }

  get plays() {
    return this.you.role !== "spectator" && !this.past;
  }

  get mayImport() {
    return this.isGm || (this.plays && this.client.imports === true);
  }

  get settings() {
    return this.view.table.settings;
  }

  /** Whether this person may act for a seat. @param {string | null | undefined} owner */
  controls(owner) {
    return this.isGm || (this.plays && owner === this.you.member);
  }

  /** A collection's entities, oldest first. @template {string} K @param {K} name @returns {View[K][string][]} */
  all(name) {
    return Object.values(this.view[name] ?? {}).sort(
      (a, b) =>
        a.seq - b.seq ||
        a.name?.localeCompare(b.name, pageLanguage(), { numeric: true }) ||
        (a.part ?? 0) - (b.part ?? 0),
    );
  }

  /** @param {string | null | undefined} member @returns {string | undefined} */
  memberName(member) {
    return this.view.members[member ?? ""]?.name;
  }

  /** The server's time in seconds, whatever this device's clock says. */
  now() {
    return this.past?.time ?? performance.now() / 1000 + this.connection.clockOffset;
  }

  /**
   * Runs a command. When it resolves with the result, the view already shows its effect.
   * @param {string} name @param {Json} args @param {Promise<unknown>} [after] What it waits for. @returns {Promise<Json>}
   */
  async send(name, args = {}, after) {
    this.#requirePresent();
    return (await sendKept(this.connection, name, args, after)).result;
  }

  /** The same for a command that is not known yet. Later ones wait for it. @param {Promise<[string, Json] | undefined>} chosen @returns {Promise<Json>} */
  async sendChosen(chosen) {
    this.#requirePresent();
    return (await sendChosen(this.connection, chosen))?.result;
  }

  #requirePresent() {
    if (this.past) throw new Refusal("not_allowed", t("This is a replay. Go back to the table to act."));
  }

  /** Whether such a command has been sent and not answered yet. @param {string} name */
  awaits(name) {
    const sent = [...this.connection.unanswered.values()];
    return sent.some(({ command }) => command.name === name) || owes(this.connection, name);
  }

  /** @param {Offer} offer @param {Json} more */
  accept(offer, more = {}) {
    return this.send(offer.name, { ...offer.args, ...more });
  }

  /** Any of the table's HTTP routes. @param {string} route @param {import("./http.js").Options} options */
  request(route, options = {}) {
    return request(`/api/tables/${this.id}${route && "/"}${route}`, { ...options, secret: this.token });
  }

  /** @param {string} route @param {Json} [params] */
  get(route, params) {
    return api(`/api/tables/${this.id}/${route}`, { params, secret: this.token });
  }

  /** @param {string} route @param {Json | Blob} body @param {Json} [params] */
  post(route, body, params) {
    return api(`/api/tables/${this.id}/${route}`, { body, params, secret: this.token });
  }

  /** A question that changes nothing. @param {string} name @param {Json} args */
  query(name, args = {}) {
    return this.post(`queries/${name}`, args);
  }

  /** Hears every frame, after the view has taken it in. Returns the way to stop. @param {(frame: Json) => void} listener */
  listen(listener) {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  /** @param {Json} frame */
  #receive(frame) {
    if (frame.type === "snapshot") {
      this.live = wordedView(frame.view);
      this.you = frame.you;
      this.outdated = frame.build !== this.about.build;
    } else if (frame.type === "update" && this.live) this.live = withChanges(this.live, frame.changes);
    else if (frame.type === "presence")
      this.presence = { online: frame.online, spectators: frame.spectators };
    if (frame.type === "snapshot" || frame.type === "update") this.seq = frame.seq;
    for (const listener of [...this.#listeners]) listener(frame);
    redraw();
  }
}
