/** Descriptions from the library. The server has cleaned them; this still builds only known elements. */
import { h, memo } from "../core/dom.js";
import { icon } from "../ui/icons.js";

const KNOWN = /^(p|br|hr|strong|b|em|i|u|s|ul|ol|li|blockquote|code|table|thead|tbody|tr|th|td)$/;

/** @param {Table} table @param {string | undefined} markup */
export function richText(table, markup) {
  return (
    markup &&
    memo("text", [markup, table.plays], () =>
      h(".prose", childrenOf(table, new DOMParser().parseFromString(markup, "text/html").body)),
    )
  );
}

/** @param {Table} table @param {Node} parent @returns {Child[]} */
function childrenOf(table, parent) {
  return [...parent.childNodes].map((node) => {
    if (!(node instanceof HTMLElement)) return node.nodeType === Node.TEXT_NODE && node.textContent;
    const { roll, entry } = node.dataset;
    const inside = childrenOf(table, node);
    if (roll && table.plays)
      return h(
        "button.inline",
        { type: "button", onclick: () => table.send("dice.roll", { formula: roll }) },
        icon("dice"),
        inside,
      );
    if (entry && table.client.openEntry)
      return h(
        "button.inline",
        { type: "button", onclick: () => table.client.openEntry?.(table, entry) },
        inside,
      );
    if (/^h\d$/.test(node.localName)) return h("p", h("strong", inside));
    return KNOWN.test(node.localName) ? h(node.localName, inside) : inside;
  });
}
