/** The switch between languages. Each is listed under its own name, for those who cannot read the page. */
import { chooseLanguage } from "../core/language.js";
import { pageLanguage, t } from "../core/words.js";
import { button } from "./controls.js";
import { openMenu } from "./dialogs.js";

/** @param {About} about @param {HTMLElement} anchor */
const openLanguages = (about, anchor) =>
  openMenu(
    anchor,
    Object.entries(about.languages).map(([language, label]) => ({
      label,
      icon: language === pageLanguage() ? "check" : "globe",
      run: () => language !== pageLanguage() && chooseLanguage(language),
    })),
  );

/** @param {About} about */
const title = (about) => t("Language: {name}", { name: about.languages[pageLanguage()] });

/** @param {About} about */
export const languageButton = (about) =>
  button(about.languages[pageLanguage()], (_, anchor) => openLanguages(about, anchor), {
    icon: "globe",
    class: { plain: true, "language-switch": true },
    "aria-label": title(about),
    "aria-haspopup": "menu",
  });

/** @param {About} about @returns {MenuItem} */
export const languageItem = (about) => ({
  label: title(about),
  icon: "globe",
  run: (anchor) => openLanguages(about, anchor),
});
