/** The GM's scenes: making one unseen, lining up its grid, and showing it. */
import { h } from "../core/dom.js";
import { chooseFiles } from "../core/files.js";
import { plural, t } from "../core/words.js";
import { button, menuButton } from "../ui/controls.js";
import { confirmed, openForm } from "../ui/dialogs.js";
import { checkField, numberField, select, textField } from "../ui/fields.js";
import { focus } from "../table/creatures/selection.js";
import { importFiles } from "../table/importer.js";
import { choosePicture } from "../table/pictures.js";
import { onScene } from "./measures.js";

const PREVIEW_CELLS = 6;
const USUAL_COLUMNS = 30;

/** @param {Table} table @param {Scene | undefined} scene */
export function sceneBar(table, scene) {
  const [scenes, shown] = [table.all("scenes"), table.view.table.stage.scene];
  if (!scenes.length) return null;
  async function remove() {
    if (
      scene &&
      (await confirmed(
        t("Delete {name}?", { name: scene.name }),
        table.all("pins").some((pin) => pin.scene === scene.id)
          ? t("Its monsters go with it. A rewind brings them back. Its pages stay in the notebook.")
          : t("Its monsters go with it. A rewind brings them back."),
        t("Delete"),
      ))
    )
      await table.send("scene.delete", { scene: scene.id });
  }
  /** @type {[string | undefined, string][]} */
  const options = scenes.map(({ id, name }) => [id, id === shown ? t("{name} (showing)", { name }) : name]);
  return h(
    ".scene-bar",
    select(
      scene ? options : [[undefined, t("Choose a scene")], ...options],
      scene?.id,
      (id) => (focus.scene = id),
      { "aria-label": t("Scene") },
    ),
    scene &&
      scene.id !== shown &&
      button(t("Show to players"), () => table.send("scene.show", { scene: scene.id }), {
        primary: true,
        icon: "eye",
      }),
    menuButton(t("Scenes"), () => [
      { label: t("New scene"), icon: "plus", run: () => newScene(table) },
      table.view.walls && { label: t("Import a map"), icon: "upload", run: () => importMap(table) },
      scene && { label: t("Edit scene and grid"), icon: "edit", run: () => editScene(table, scene) },
      shown && {
        label: t("Put the map away"),
        icon: "hidden",
        run: () => table.send("scene.show", { scene: null }),
      },
      scene && { label: t("Delete scene"), icon: "trash", danger: true, run: remove },
    ]),
  );
}

/** @param {Table} table */
export const importMap = async (table) => importFiles(table, await chooseFiles());

/** @param {Table} table */
export function newScene(table) {
  sceneForm(
    table,
    t("New scene"),
    { name: "", cols: 24, rows: 16, cell: 70, x: 0, y: 0, grid: true },
    async ({ offset, grid, sight, dark, ...basics }) => {
      const { scene } = await table.send("scene.create", basics);
      await table.send("scene.edit", { scene, set: { offset, grid, sight, dark } });
      focus.scene = scene;
    },
  );
}

/** @param {Table} table @param {Scene} scene */
function editScene(table, scene) {
  sceneForm(table, t("Edit scene"), { ...scene, x: scene.offset[0], y: scene.offset[1] }, (set) =>
    table.send("scene.edit", { scene: scene.id, set }),
  );
}

/** @param {Table} table @param {string} title @param {Json} form @param {(fields: Json) => unknown} save */
function sceneForm(table, title, form, save) {
  async function upload() {
    const picture = await choosePicture(table);
    if (picture)
      Object.assign(form, { picture, cell: Math.max(4, Math.round(picture.width / USUAL_COLUMNS)) });
  }
  /** The server scales a large picture down, and the person knows only the pixels of their own file. @param {string} label @param {string} key */
  function pixelsField(label, key, min = 0) {
    const { scale = 1 } = form.picture;
    return numberField(label, { pixels: Math.round((1000 * form[key]) / scale) / 1000 }, "pixels", {
      ...fine,
      min,
      oninput: (_, input) => (form[key] = input.value * scale),
    });
  }
  const fine = { required: true, min: 0, step: "any" };
  openForm(
    title,
    t("Save"),
    () => [
      textField(t("Name"), form, "name", {
        required: true,
        autofocus: true,
        hint: t("Players see a scene, and its monsters, only once you show it."),
      }),
      h(
        ".row",
        button(form.picture ? t("Another picture") : t("Upload a picture"), upload, { icon: "image" }),
        form.picture && button(t("Plain grid"), () => (form.picture = null)),
      ),
      !form.id &&
        !form.picture &&
        table.view.walls &&
        h(
          "small",
          t("A Universal VTT file or a One Page Dungeon export needs no form: drop it on the table."),
        ),
      form.picture
        ? [
            gridPreview(form),
            h(
              ".form-grid",
              numberField(
                t("Squares across"),
                { across: Math.round((100 * (form.picture.width - form.x)) / form.cell) / 100 },
                "across",
                {
                  ...fine,
                  oninput: (_, input) =>
                    input.value > 0 && (form.cell = (form.picture.width - form.x) / input.value),
                },
              ),
              pixelsField(t("Square size in pixels"), "cell", 4),
              pixelsField(t("Shift right"), "x"),
              pixelsField(t("Shift down"), "y"),
            ),
          ]
        : h(
            ".form-grid",
            numberField(t("Columns"), form, "cols", { required: true, min: 1, max: 200 }),
            numberField(t("Rows"), form, "rows", { required: true, min: 1, max: 200 }),
          ),
      form.id && upsets(table, form).map((text) => h("p.notice", text)),
      checkField(t("Draw the grid"), form, "grid"),
      table.view.walls && [
        checkField(t("Line of sight"), form, "sight", {
          hint: t("Players get only what the party sees, or has seen."),
        }),
        form.sight &&
          checkField(t("Darkness"), form, "dark", { hint: t("It takes a light or dark vision to see.") }),
      ],
    ],
    () =>
      save({
        name: form.name,
        cols: form.cols,
        rows: form.rows,
        cell: form.cell,
        offset: [form.x, form.y],
        grid: form.grid,
        sight: Boolean(form.sight),
        dark: Boolean(form.dark),
        picture: form.picture?.url.split("/").at(-1) ?? null,
      }),
  );
}

/** What a new grid would do to the things that are on a scene. @param {Table} table @param {Json} form */
function upsets(table, form) {
  const scene = table.view.scenes[form.id];
  if (!scene) return [];
  const [walls, tokens] = [onScene(table, "walls", scene), onScene(table, "tokens", scene)];
  const shifted =
    form.picture && String([form.cell, form.x, form.y]) !== String([scene.cell, ...scene.offset]);
  const outside = form.picture
    ? 0
    : tokens.filter(({ at }) => at[0] >= form.cols || at[1] >= form.rows).length;
  return [
    shifted && walls.length > 0 && t("Walls keep their squares, so they will lie elsewhere on the picture."),
    outside > 0 &&
      plural(
        "{count} token lies outside, and will be moved in.",
        "{count} tokens lie outside, and will be moved in.",
        outside,
      ),
  ].filter(Boolean);
}

/** Two opposite corners up close: a grid that fits both fits everywhere. @param {Json} form */
function gridPreview({ picture: { url, width, height }, cell = 70, x = 0, y = 0 }) {
  const side = PREVIEW_CELLS * Math.max(cell, 4);
  const lines = Array.from(
    { length: 201 },
    (_, index) => `M${x + index * cell} 0v${height}M0 ${y + index * cell}h${width}`,
  ).join("");
  return h(
    ".grid-preview",
    [
      [0, 0],
      [width - side, height - side],
    ].map((corner, index) =>
      h(
        "svg",
        {
          viewBox: `${corner.join(" ")} ${side} ${side}`,
          role: "img",
          "aria-label": index ? t("The grid at the bottom right") : t("The grid at the top left"),
        },
        h("image", { href: url, width, height }),
        h("path", { d: lines }),
      ),
    ),
  );
}
