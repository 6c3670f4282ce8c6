import { h } from "../core/dom.js";
import { silhouette } from "./silhouettes.js";

/** Splits "Goblin 2" or "Goblin B" into its stem and what tells the copies apart. @param {string} name */
export function nameParts(name) {
  const [, stem, copy] = /^(.*?)(?: (\d+|[A-Z]))?$/s.exec(name) ?? [];
  return { stem, copy };
}

/**
 * A round picture, or else a monster's silhouette or a hero's initials, on a colour that numbered copies share.
 * @param {{name: string, kind?: string, token?: string | null, portrait?: string | null, silhouette?: string}} who
 */
export function avatar({ name, kind, token, portrait, silhouette: shape }) {
  const picture = token ?? portrait;
  if (picture)
    return h("img.avatar", { src: picture, alt: "", draggable: "false", class: { cutout: token } });
  const { stem, copy } = nameParts(name);
  const initials =
    stem
      .split(" ")
      .map((word) => [...word][0])
      .slice(0, copy ? 1 : 2)
      .join("") + (copy ?? "");
  const hash = [...stem].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 9973, 7);
  // Heroes get the cool half of the wheel and their foes the warm.
  const hue = kind === "hero" ? 150 + ((hash * 47) % 165) : 330 + (hash % 130);
  const props = { "aria-hidden": true, style: { "--hue": hue } };
  if (!shape) return h("span.avatar", { ...props, "data-initials": initials });
  return h("span.avatar", props, silhouette(shape), copy && h("span.copy", { "data-initials": copy }));
}
