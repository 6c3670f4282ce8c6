/** Picks the page for the address. */
import { h, mount, redraw } from "./core/dom.js";
import { watchDoubleTaps } from "./core/double-tap.js";
import { watchTooltips } from "./core/feedback.js";
import { readersLanguage } from "./core/language.js";
import { applyTheme } from "./core/theme.js";
import { useLanguage } from "./core/words.js";
import { layers } from "./ui/dialogs.js";
import { messagePage } from "./pages/message.js";

/** @returns {Promise<() => Child>} */
async function choosePage() {
  /** @type {About} */
  const about = JSON.parse(document.querySelector("#about")?.textContent ?? "");
  await useLanguage(readersLanguage(about)); // First, so that a game's modules may call `t` as they load.
  const [, section, table, display] = location.pathname.split("/");
  if (section === "about") return (await import("./pages/about.js")).aboutPage(about);
  if (about.pages[`/${section}`])
    return (await import("./pages/join.js")).guestPage(about, about.pages[`/${section}`]);
  if (section !== "t") return (await import("./pages/home.js")).homePage(about);
  return (await import("./pages/join.js")).doorPage(about, table, display);
}

applyTheme();
watchTooltips();
watchDoubleTaps();
addEventListener("resize", redraw);
// A link pasted over this page's own differs only in its fragment, which loads nothing by itself.
addEventListener("hashchange", () => location.reload());
const page = await choosePage().catch((error) => () => messagePage(error.message));
mount(/** @type {Element} */ (document.querySelector("#app")), () => [h(".page", page()), layers()]);
