/** A recap: read on the page, or taken away as Markdown. */
import { h } from "../core/dom.js";
import { copyText, saveFile } from "../core/files.js";
import { pageLanguage, t } from "../core/words.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialogs.js";

/** @param {Table} table @param {string} title @param {number} from @param {number} [to] */
export async function openRecap(table, title, from, to) {
  const markdown = await (
    await table.request("recap", { params: { from, to, title, language: pageLanguage() } })
  ).text();
  openDialog(
    `${t("Recap")}: ${title}`,
    () => [
      h(".prose.stack", markdown.trim().split("\n\n").slice(1).map(block)),
      h(
        ".row.wrap",
        button(t("Save as Markdown"), () => saveFile(`${title}.md`, new Blob([markdown])), {
          icon: "download",
          primary: true,
        }),
        button(t("Copy"), () => copyText(markdown), { icon: "copy" }),
      ),
    ],
    { wide: true },
  );
}

/** Recaps hold only headings, tables and paragraphs. @param {string} text */
function block(text) {
  /** @param {string} escaped */
  const plain = (escaped) => escaped.replace(/\\(.)/g, "$1");
  if (text.startsWith("## ")) return h("h3", plain(text.slice(3)));
  if (!text.startsWith("|")) return h("p", plain(text));
  const [head, , ...rows] = text.split("\n").map((line) => line.slice(2, -2).split(" | ").map(plain));
  return h(
    ".scroll-x",
    { tabindex: 0 },
    h(
      "table",
      h(
        "thead",
        h(
          "tr",
          head.map((cell) => h("th", cell)),
        ),
      ),
      h(
        "tbody",
        rows.map((row) =>
          h(
            "tr",
            row.map((cell) => h("td", cell)),
          ),
        ),
      ),
    ),
  );
}
