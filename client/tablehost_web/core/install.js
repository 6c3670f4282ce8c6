/** Makes a table an installable app. Browsers allow the worker and the prompt only over HTTPS. */
import { asset } from "./http.js";
import { pageLanguage, t } from "./words.js";

const UPDATE_MS = 60_000;
/** @type {(Event & {prompt: () => Promise<unknown>}) | undefined} */
let invitation;

/** @param {Table} table */
export function makeInstallable({ id, game }) {
  const query = new URLSearchParams({ game: game.name });
  for (const [rel, href] of [
    ["manifest", `/t/${id}/manifest?${query}&language=${pageLanguage()}`],
    ["apple-touch-icon", asset("icon-192.png")],
  ])
    document.head.append(Object.assign(document.createElement("link"), { rel, href }));
  addEventListener("beforeinstallprompt", (event) => (invitation = /** @type {any} */ (event)));
  // The scope leaves other games' pages alone. Offline both calls fail, and the worker in place carries on.
  navigator.serviceWorker
    ?.register(`/service-worker.js?${query}`, { scope: `/t/${id}` })
    .then((worker) => setInterval(() => worker.update().catch(() => {}), UPDATE_MS))
    .catch(() => {});
}

/** For the table's menu, while the browser is willing. @returns {MenuItem | undefined} */
export const installItem = () =>
  invitation && {
    label: t("Install as an app"),
    icon: "download",
    run: () => invitation?.prompt().finally(() => (invitation = undefined)),
  };
