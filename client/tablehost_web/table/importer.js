/** Importing files, chosen or dropped, and the report. */
import { component, h, redraw } from "../core/dom.js";
import { perform } from "../core/feedback.js";
import { chooseFiles, droppedFiles } from "../core/files.js";
import { humanize, say, t } from "../core/words.js";
import { zip } from "../core/zip.js";
import { button, empty } from "../ui/controls.js";
import { openDialog } from "../ui/dialogs.js";
import { icon } from "../ui/icons.js";
import { mindingNamesakes } from "../ui/questions.js";
import { showPane } from "../ui/workspace.js";
import { focus } from "./creatures/selection.js";
import { libraryChanged } from "./library.js";

/** @typedef {{imported: Entry[], skipped: {file: string, reason: string}[], warnings: string[], words: Record<string, Message[]>}} Report */

const NAMES_LISTED = 4;

/** How later folders show what has come in. @type {((table: Table, report: Report) => void)[]} */
export const afterImport = [];

/** Uploads files and shows the report. @param {Table} table @param {File[]} files @param {Json} params @returns {Promise<Report | undefined>} */
export async function importFiles(table, files, params = {}) {
  if (!files.length) return undefined;
  /** @type {Child} */
  let content = [
    h("p", { role: "status" }, t("Reading the files…")),
    h("progress", { "aria-label": t("Import") }),
  ];
  const closeReport = openDialog(t("Import"), (close) => [
    content,
    h(".dialog-actions", h(".grow"), button(t("Done"), close, { primary: true })),
  ]);
  try {
    const body = files.length > 1 ? await zip(files) : files[0];
    const filename = files[0].name.split("/")[0];
    /** @type {Report | undefined} */
    const report = await mindingNamesakes((namesake) =>
      table.post("import", body, { filename, namesake, convert: true, ...params }),
    );
    if (!report) return void closeReport();
    content = reportView(report);
    const scene = report.imported.find(({ kind }) => kind === "scene");
    if (scene) {
      focus.scene = scene.id;
      showPane("map");
    }
    for (const show of afterImport) show(table, report);
    libraryChanged();
    return report;
  } catch (error) {
    content = [
      h("p.notice.danger", { role: "alert" }, /** @type {Error} */ (error).message),
      h("p.muted", t("Nothing at the table was changed.")),
    ];
    return undefined;
  } finally {
    redraw();
  }
}

/** @param {Report} report */
function reportView({ imported, words }) {
  const kinds = [...new Set(imported.map(({ kind }) => kind))];
  /** @param {string} title @param {string[]} lines */
  const listed = (title, lines) =>
    lines.length > 0 &&
    h(
      "details",
      { open: lines.length <= NAMES_LISTED },
      h("summary", `${title} (${lines.length})`),
      h(
        "ul.bullets",
        lines.map((line) => h("li", line)),
      ),
    );
  return [
    h(
      "p.notice.good.row",
      { role: "status" },
      icon("check"),
      imported.length <= NAMES_LISTED
        ? t("Imported: {names}", { names: words.imported.map(say).join(", ") })
        : t("Imported {count} entries.", { count: imported.length }),
    ),
    imported.length > NAMES_LISTED &&
      h(
        ".row.wrap",
        kinds.map((kind) =>
          h("span.tag", `${t(humanize(kind))}: ${imported.filter((entry) => entry.kind === kind).length}`),
        ),
      ),
    listed(t("Skipped"), words.skipped.map(say)),
    listed(t("Worth knowing"), words.warnings.map(say)),
  ];
}

/** @param {Table} table */
export function openImport(table) {
  openDialog(t("Import files"), (close) => {
    /** @param {boolean} webkitdirectory */
    const choose = (webkitdirectory) => async () => {
      const files = await chooseFiles({ multiple: true, webkitdirectory });
      if (files.length) close();
      await importFiles(table, files);
    };
    return empty(
      "upload",
      t("Choose files, a folder or a zip. You can also drop them anywhere on the table."),
      button(t("Choose files"), choose(false), { primary: true }),
      button(t("Choose a folder"), choose(true)),
    );
  });
}

/** Takes files dropped anywhere on the page. */
export const dropZone = component((/** @type {{table: Table}} */ { table }, onRemove) => {
  let over = false;
  const listening = new AbortController();
  /** @param {DragEvent} event */
  function onDrag(event) {
    const dropped = event.dataTransfer;
    if (!dropped?.types.includes("Files")) return;
    event.preventDefault();
    over = event.type === "dragover" || (event.type === "dragleave" && event.relatedTarget !== null);
    if (event.type === "drop")
      perform(document.body, async () => importFiles(table, await droppedFiles(dropped)));
    redraw();
  }
  for (const name of /** @type {const} */ (["dragover", "dragleave", "drop"]))
    addEventListener(name, onDrag, { signal: listening.signal });
  onRemove(() => listening.abort());
  return () => over && h(".drop-zone", icon("upload"), t("Drop to import"));
});
