/** Which language a person reads: their browser's, until they make their own choice. */
import { recall, remember } from "./storage.js";

/** The first that the server has. Someone who asks for `de-AT` gets `de`. @param {About} about */
export function readersLanguage({ languages }) {
  const wishes = [recall("language", ""), ...navigator.languages].flatMap((tag) => [tag, tag.split("-")[0]]);
  return wishes.find((tag) => Object.hasOwn(languages, tag)) ?? "en";
}

/** Text is put into words as it arrives, so the page starts anew. @param {string} language */
export function chooseLanguage(language) {
  remember("language", language);
  location.reload();
}
