/** Who can join this server, as it is right now, and the host's way to change that. */
import { h, redraw } from "../core/dom.js";
import { api } from "../core/http.js";
import { recall } from "../core/storage.js";
import { t } from "../core/words.js";
import { segmented } from "../ui/controls.js";
import { confirmed } from "../ui/dialogs.js";
import { field, select } from "../ui/fields.js";
import { tunnelNotice } from "./tunnel.js";

/** @typedef {"computer" | "home" | "online"} Mode */
/** @typedef {{name: string, address: string}} Adapter */
/**
 * Without the host key, only `invite_url` is known.
 * @typedef {object} Reach
 * @property {string | null} invite_url
 * @property {Mode} [mode]
 * @property {Mode[]} [modes]
 * @property {string | null} [home_url]
 * @property {Adapter | null} [adapter]
 * @property {Adapter[]} [adapters]
 * @property {import("./tunnel.js").Status | null} [tunnel]
 * @property {string} [system]
 * @property {string} [machine]
 */
/** @typedef {ReturnType<typeof watchReach>} Watch */

const ASK_MS = 1500;
export const LOOPBACK = /^https?:\/\/(localhost|127\.|\[::1\])/;

/**
 * Asks again and again, for as long as a component is drawn.
 * @param {(cleanup: () => void) => void} onRemove @param {Reach} [known]
 */
export function watchReach(onRemove, known) {
  let secret = recall("host", "");
  let [choices, timer, removed] = [0, 0, false];
  const watch = {
    now: known,
    /** Why the last question got no answer. */
    error: "",
    /** @param {Mode} mode @param {string} [adapter] */
    async choose(mode, adapter) {
      const mine = ++choices;
      const answer = await api("/api/reach", { secret, body: { mode, adapter } });
      if (mine === choices) [watch.now, choices] = [answer, choices + 1];
    },
  };
  /** @returns {Promise<void>} */
  async function ask() {
    const before = choices;
    try {
      const answer = await (secret ? api("/api/reach", { secret }) : api("/api/about"));
      if (before === choices) [watch.now, watch.error] = [answer, ""];
    } catch (/** @type {any} */ refusal) {
      if (refusal.code === "unauthorized" && secret) return ((secret = ""), ask());
      watch.error = refusal.message;
    }
    redraw();
    if (!removed) timer = setTimeout(ask, ASK_MS);
  }
  ask();
  onRemove(() => ((removed = true), clearTimeout(timer)));
  return watch;
}

/** @param {Watch} watch @param {Mode} mode @param {string} [adapter] */
async function change(watch, mode, adapter) {
  const { now } = watch;
  if (mode === now?.mode && !adapter) return;
  const throughTunnel = location.origin === now?.tunnel?.url;
  const fromHome = location.origin === now?.home_url && now.modes?.includes("computer");
  if (throughTunnel ? mode !== "online" : fromHome && (mode === "computer" || adapter)) {
    const warning = t("This page would lose its connection. You can change it back on the host's computer.");
    if (!(await confirmed(t("Shut this device out?"), warning, t("Change")))) return;
  }
  await watch.choose(mode, adapter);
}

/** @param {Watch} watch @param {Reach} reach */
function homeNetwork(watch, { home_url, adapter, adapters = [] }) {
  return [
    !adapter
      ? h("p.notice.danger", t("This computer is on no network. Connect it to your Wi-Fi."))
      : !home_url
        ? h("p.notice.danger", t("Tablehost cannot use this network. Another program may be in the way."))
        : h("p.muted", t("Devices in your Wi-Fi can join. If your firewall asks about Python, allow it.")),
    adapters.length > 1 &&
      field(
        t("Network"),
        select(
          adapters.map(({ name, address }) => [name, `${name} (${address})`]),
          adapter?.name,
          (name) => change(watch, "home", name),
          { "aria-label": t("Network") },
        ),
      ),
  ];
}

/** Nothing, unless this is the host and there is a choice. @param {Watch} watch */
function reachChoice(watch) {
  const reach = watch.now;
  if (!reach?.modes?.length) return null;
  const labels = { computer: t("This computer"), home: t("Home network"), online: t("Online") };
  return [
    segmented(
      t("Who can join"),
      reach.modes.map((mode) => /** @type {[Mode, string]} */ ([mode, labels[mode]])),
      /** @type {Mode} */ (reach.mode),
      (mode) => change(watch, mode),
    ),
    reach.mode === "computer" &&
      h("p.notice", t("Links work on this computer only. Choose Home network or Online to let others in.")),
    reach.mode === "home" && homeNetwork(watch, reach),
    reach.mode === "online" && [
      h(
        "p.muted",
        t(
          "All traffic passes through Cloudflare. The address changes at each start, so send new links then.",
        ),
        reach.home_url && ` ${t("Your home network stays connected too.")}`,
      ),
    ],
  ];
}

/** The choice, and whatever stands between the host and a working address. @param {Watch} watch */
export const reachPanel = (watch) => [
  reachChoice(watch),
  watch.now?.tunnel && tunnelNotice(watch.now.tunnel, watch.now),
  watch.error && h("p.notice.danger", { role: "alert" }, watch.error),
];
