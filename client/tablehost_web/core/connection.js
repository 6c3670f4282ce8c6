/** A table's socket: it notices a dead link, comes back by itself, and resends what was not answered. */
import { Refusal } from "./feedback.js";
import { randomId } from "./http.js";
import { reasonFor } from "./words.js";

const PROTOCOL = 1;
const HEARTBEAT_MS = 10_000;
/** Without a network, only a server on this very machine answers, and at once. */
const OFFLINE_ANSWER_MS = 1000;
const ANSWER_MS = 5_000;
const RETRY_MS = 1_000;
const MAX_BACKOFF_MS = 3_000;
const FINAL_CLOSE_CODES = [4400, 4401, 4404];
const RETRYABLE = ["unavailable", "rate_limited"];

/** @typedef {{type: "command", id: string, name: string, args: Json}} Command */

/** @param {string} table */
const addressOf = (table) => `${location.origin.replace("http", "ws")}/ws/tables/${table}`;

/** @type {WebSocket | undefined} */
let dialled;

/** Opens the socket while the game is still loading, which saves two round trips. @param {string} table */
export function dialAhead(table) {
  dialled = new WebSocket(addressOf(table));
}

export class Connection {
  /** @type {"connecting" | "live" | "lost" | "ended"} */
  status = "connecting";
  /** Why the connection ended, or why commands are being held back. */
  trouble = "";
  /** Asks for views without the notebook's text. */
  brief = false;
  /** Seconds that the server's clock is ahead of `performance.now()`, which a wrong device clock cannot move. */
  clockOffset = Date.now() / 1000 - performance.now() / 1000;
  /** @type {Map<string, {command: Command, resolve: (ack: Json) => void, reject: (refusal: Refusal) => void}>} */
  unanswered = new Map();
  /** @type {WebSocket | undefined} */
  #socket;
  #failures = 0;
  #deadline = 0;
  #retry = 0;
  #pinged = 0;

  /** @param {string} table @param {string} token @param {(frame: Json) => void} onFrame Also gets `{type: "status"}`. */
  constructor(table, token, onFrame) {
    this.url = addressOf(table);
    this.token = token;
    this.onFrame = onFrame;
  }

  open() {
    this.#connect();
    setInterval(() => this.status === "live" && this.check(), HEARTBEAT_MS);
    // A phone that wakes still believes in its old socket.
    document.addEventListener("visibilitychange", () => document.hidden || this.check());
    addEventListener("online", () => this.check());
    addEventListener("offline", () => this.check(OFFLINE_ANSWER_MS));
  }

  /** Resolves with the ack, however many reconnects that takes. @param {string} name @param {Json} args @returns {Promise<Json>} */
  send(name, args, id = randomId()) {
    if (this.status === "ended") return Promise.reject(new Refusal("unauthorized", this.trouble));
    /** @type {Command} */
    const command = { type: "command", id, name, args };
    return new Promise((resolve, reject) => {
      this.unanswered.set(id, { command, resolve, reject });
      this.write(command);
      if (this.status === "live") this.#expectAnswer();
    });
  }

  /** Sends a frame if there is a connection. @param {Json} frame */
  write(frame) {
    if (this.status === "live" && this.#socket?.readyState === WebSocket.OPEN)
      this.#socket.send(JSON.stringify(frame));
  }

  #connect() {
    clearTimeout(this.#retry);
    const ready = dialled?.url === this.url && dialled.readyState <= WebSocket.OPEN ? dialled : undefined;
    const socket = (this.#socket = ready ?? new WebSocket(this.url));
    dialled = undefined;
    const greet = () =>
      socket.send(
        JSON.stringify({ type: "hello", protocol: PROTOCOL, token: this.token, brief: this.brief }),
      );
    if (socket.readyState === WebSocket.OPEN) greet();
    else socket.onopen = greet;
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = ({ code }) => this.#closed(code);
    // A slow link gets longer each time to bring the snapshot.
    this.#expectAnswer(ANSWER_MS * Math.min(2 + this.#failures, 12));
  }

  /** Asks for a sign of life, or tries again now if the link is lost. */
  check(within = ANSWER_MS) {
    if (this.status === "live") {
      this.#pinged = performance.now();
      this.write({ type: "ping" });
      this.#expectAnswer(within);
    } else if (this.status === "lost" && !this.#socket) this.#connect();
  }

  #expectAnswer(within = ANSWER_MS) {
    this.#deadline ||= setTimeout(() => this.#closed(0), within);
  }

  #heard() {
    clearTimeout(this.#deadline);
    this.#deadline = 0;
  }

  /** @param {number} code */
  #closed(code) {
    this.#heard();
    if (this.#socket) Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = undefined;
    this.status = FINAL_CLOSE_CODES.includes(code) ? "ended" : "lost";
    if (this.status === "lost") {
      const wait = Math.min(100 * 2 ** this.#failures++, MAX_BACKOFF_MS);
      this.#retry = setTimeout(() => this.#connect(), wait * (0.5 + Math.random() / 2));
    }
    this.onFrame({ type: "status", code });
  }

  /** @param {Json} frame */
  #receive(frame) {
    this.#heard();
    if (frame.type === "snapshot") {
      const resumed = this.status !== "live";
      this.status = "live";
      this.trouble = "";
      this.#failures = 0;
      this.clockOffset = frame.time - performance.now() / 1000;
      // The socket may have died after the server committed. The same id gets the first answer, never a second roll.
      if (resumed) for (const { command } of this.unanswered.values()) this.write(command);
    } else if (frame.type === "pong")
      this.clockOffset = frame.time - (this.#pinged + performance.now()) / 2000;
    else if (frame.type === "ack" || frame.type === "rejected") this.#answered(frame);
    this.onFrame(frame);
  }

  /** @param {Json} frame */
  #answered(frame) {
    const waiting = this.unanswered.get(frame.id);
    const again = RETRYABLE.includes(frame.code);
    this.trouble = again || (frame.id === null && this.status !== "live") ? reasonFor(frame) : "";
    if (!waiting) return;
    if (again) {
      setTimeout(() => this.unanswered.has(frame.id) && this.write(waiting.command), RETRY_MS);
      return;
    }
    this.unanswered.delete(frame.id);
    if (frame.type === "ack") waiting.resolve(frame);
    else waiting.reject(new Refusal(frame.code, reasonFor(frame), frame.values));
  }
}
