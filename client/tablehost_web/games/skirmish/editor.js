/** Editing a scenario. The server checks it as it changes; the browser keeps it until it is saved. */
import { component, h, redraw } from "../../core/dom.js";
import { Refusal, toast } from "../../core/feedback.js";
import { resource } from "../../core/resource.js";
import { counted } from "../../core/words.js";
import { button, iconButton, segmented } from "../../ui/controls.js";
import { textField } from "../../ui/fields.js";
import { fieldEditor } from "./field-editor.js";
import { openStart } from "./lobby.js";
import { follow, save } from "./saving.js";
import { goTo, isUnsaved, storedDraft, storeDraft } from "./screens.js";
import { errors, teamEditor } from "./team-editor.js";

/** @typedef {import("./team-editor.js").Problem} Problem */

/** A stroke of the brush changes the draft far more often than a member may ask the server. */
const CHECK_MS = 150;

/** @param {Problem} problem */
const tabOf = ({ field }) => (field === "battlefield" || field === "rounds" ? "battlefield" : "teams");

export const editorPage = component((/** @type {{table: Table, rules: Json}} */ { table }) => {
  const draft = /** @type {import("./screens.js").Draft} */ (storedDraft(table));
  const checked = resource();
  /** @type {ReturnType<typeof resource<void>>} */
  const followed = resource();
  let kept = "";
  let revision = 0;
  let checkDue = false;

  async function start() {
    const { scenario, problems } = await save(table, draft);
    if (!problems.length) return openStart(table, scenario, table.view.library[scenario].name);
    if (!problems.some((/** @type {Problem} */ one) => tabOf(one) === draft.tab))
      draft.tab = tabOf(problems[0]);
    throw new Refusal(
      "invalid_scenario",
      `Saved. Fix ${counted(problems.length, "problem")} to start a match.`,
    );
  }

  /** Stores a change and has it checked. Two tabs may share the draft, so an idle one writes nothing. */
  function keep() {
    const text = JSON.stringify(draft);
    if (text === kept) return;
    storeDraft(table, draft);
    kept = text;
    if (checkDue) return;
    checkDue = true;
    setTimeout(() => {
      [checkDue, revision] = [false, revision + 1];
      redraw();
    }, CHECK_MS);
  }

  return ({ rules }) => {
    keep();
    const { content } = draft;
    const entry = table.view.library[draft.id ?? ""];
    if (entry) followed(entry.time, () => follow(table, draft));
    const { data, error } = checked([revision, table.connection.status], () =>
      table.query("scenario.check", { content }),
    );
    /** @type {Problem[]} */
    const problems = data?.problems ?? [];
    /** @param {string} tab @param {string} label @returns {[any, Child]} */
    function tabFor(tab, label) {
      const count = problems.filter((problem) => tabOf(problem) === tab).length;
      return [tab, [label, count > 0 && h("span.badge", `${count} to fix`)]];
    }
    return h(
      ".editor",
      h(
        ".editor-bar.row.wrap",
        iconButton("back", "Back to the scenarios", () => goTo(table, "lobby")),
        segmented(
          "Editor",
          [tabFor("teams", "Teams"), tabFor("battlefield", "Battlefield")],
          draft.tab,
          (tab) => void (draft.tab = tab),
        ),
        h(
          ".row.editor-actions",
          h("small", { role: "status" }, isUnsaved(draft) ? "Unsaved edits" : entry && "Saved"),
          button("Save", () => save(table, draft).then(() => toast("Scenario saved."))),
          button("Start match", start, { primary: true, icon: "play" }),
        ),
      ),
      // An outage has its banner, and a second one would push the board away under the brush.
      error && table.connection.status === "live" && h("p.notice.danger", { role: "alert" }, error),
      draft.tab === "battlefield"
        ? fieldEditor({ draft, rules, problems })
        : h(
            ".editor-teams.stack",
            h(
              ".about-scenario",
              h(
                "div",
                textField("Scenario name", content, "name", { maxlength: rules.max_name }),
                errors(problems, "name"),
              ),
              textField("Description", content, "description", { maxlength: rules.max_description }),
            ),
            teamEditor(table, content, rules, problems),
          ),
    );
  };
});
