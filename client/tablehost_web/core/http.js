/** Requests. Every failure becomes a `Refusal`. */
import { Refusal } from "./feedback.js";
import { reasonFor, t } from "./words.js";

/** @typedef {{secret?: string, body?: Json | Blob, method?: string, params?: Json, signal?: AbortSignal}} Options */

/** @param {string} path @param {Options} options */
export async function request(
  path,
  { secret, body, method = body ? "POST" : "GET", params = {}, signal } = {},
) {
  const pairs = Object.entries(params).flatMap(([name, value]) =>
    [value ?? []].flat().map((one) => [name, String(one)]),
  );
  const response = await fetch(pairs.length ? `${path}?${new URLSearchParams(pairs)}` : path, {
    method,
    signal,
    headers: secret ? { authorization: `Bearer ${encodeURI(secret)}` } : {},
    body: body instanceof Blob ? body : body && JSON.stringify(body),
  }).catch(() => null);
  if (response?.ok) return response;
  const refusal = await response?.json().catch(() => null);
  if (refusal?.code) throw new Refusal(refusal.code, reasonFor(refusal), refusal.values);
  throw new Refusal("unavailable", t("The server does not answer. Check your connection and try again."));
}

/** @param {string} path @param {Options} [options] @returns {Promise<any>} */
export async function api(path, options) {
  return (await request(path, options)).json();
}

/** The address of one of the client's own files, which a browser may keep for good. @param {string} name */
export const asset = (name) => new URL(`../${name}`, import.meta.url).pathname;

/** Random text. `crypto.randomUUID` is withheld from pages served over plain HTTP. */
export function randomId() {
  return [...crypto.getRandomValues(new Uint32Array(3))].map((part) => part.toString(36)).join("");
}
