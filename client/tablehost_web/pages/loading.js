/** Fetching a game. Its look is all that a door needs; the rest can come while a name is typed. */
import { Refusal } from "../core/feedback.js";
import { asset } from "../core/http.js";
import { t } from "../core/words.js";

/** @param {About} about @param {string} name */
export async function loadLook(about, name) {
  const info = about.games.find((game) => game.name === name);
  if (!info)
    throw new Refusal("not_found", t("The game “{name}” is not installed on this server.", { name }));
  const link = Object.assign(document.createElement("link"), {
    rel: "stylesheet",
    href: asset(`games/${name}/style.css`),
  });
  const styled = new Promise((resolve) => (link.onload = link.onerror = resolve));
  document.head.append(link);
  document.documentElement.dataset.game = name;
  await styled;
  return info;
}

/** A browser remembers a module that failed to load, so only a reload can try again. @param {string} name */
export async function loadClient(name) {
  try {
    /* eslint-disable layout/order -- A game is a plug-in that is loaded by its name. */
    await import(asset(`games/${name}/+modules.js`));
    return /** @type {GameClient} */ ((await import(asset(`games/${name}/index.js`))).default);
    /* eslint-enable layout/order */
  } catch (error) {
    if (!(error instanceof TypeError)) reportError(error);
    throw new Refusal("unavailable", t("The server does not answer. Check your connection and try again."));
  }
}

/** @param {About} about @param {string} name */
export async function loadGame(about, name) {
  const [info, client] = await Promise.all([loadLook(about, name), loadClient(name)]);
  return { info, client };
}
