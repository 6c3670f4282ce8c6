/** The tree that the server makes of a page's Markdown. Only known elements are built. */
import { h } from "../core/dom.js";

/** @typedef {{tag: string, children: Markup, data?: Json}} Part */
/** @typedef {(Part | string)[]} Markup */

const KNOWN = /^(p|br|hr|strong|em|s|ul|ol|li|blockquote|code|pre|thead|tbody|tr|th|td)$/;
const STOP = /^[.,;:!?)]{1,3}/;

/**
 * @param {Markup} parts
 * @param {Record<string, (data: Json, inside: Child) => Child>} live By tag, how to draw what does something.
 * @returns {Child[]}
 */
export function markup(parts, live = {}) {
  /** A line may break after a button, so the full stop that follows one is tied to it. @param {number} at */
  function stopAfter(at) {
    const [part, next] = [parts[at], parts[at + 1]];
    const follows = typeof part === "object" && live[part.tag] && typeof next === "string";
    return (follows && STOP.exec(next)?.[0]) || "";
  }
  return parts.map((part, at) => {
    if (typeof part === "string") return part.slice(stopAfter(at - 1).length);
    const { tag, data = {} } = part;
    const inside = markup(part.children, live);
    if (stopAfter(at)) return h("span.tied", live[tag](data, inside), stopAfter(at));
    if (live[tag]) return live[tag](data, inside);
    if (tag === "img") return h("img.handout", { src: data.src, alt: data.alt, loading: "lazy" });
    if (tag === "a") return h("a", { href: data.href, target: "_blank", rel: "noopener noreferrer" }, inside);
    if (tag === "table") return h(".scroll-x", { tabindex: 0 }, h("table", inside));
    if (/^h\d$/.test(tag)) return h(`h${Math.min(Number(tag[1]) + 1, 4)}`, inside);
    return KNOWN.test(tag) ? h(tag, { start: data.start }, inside) : inside;
  });
}
