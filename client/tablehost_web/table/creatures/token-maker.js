/** A creature's art: a portrait, and a token that is cut from it or uploaded ready-made. */
import { h } from "../../core/dom.js";
import { t } from "../../core/words.js";
import { avatar } from "../../ui/avatar.js";
import { button, iconButton } from "../../ui/controls.js";
import { openDialog, openForm } from "../../ui/dialogs.js";
import { field } from "../../ui/fields.js";
import { choosePicture } from "../pictures.js";

const SIZE = 400;
const KEY_STEP = 12;

/** @param {Table} table @param {string} id */
export function openArt(table, id) {
  /** @param {Json} set */
  const save = (set) => table.send("creature.edit", { creature: id, set });
  /** @param {string} slot */
  const upload = (slot) => async () => {
    const uploaded = await choosePicture(table);
    if (uploaded) await save({ [slot]: uploaded.picture });
  };
  openDialog(t("Portrait and token"), () => {
    const creature = table.view.creatures[id];
    if (!creature) return h("p.muted", t("This creature has left the table."));
    const { portrait, token } = creature;
    return h(
      ".art-slots",
      h(
        ".stack",
        h("h3", t("Portrait")),
        h(
          ".art-preview",
          portrait
            ? h("img", { src: portrait, alt: t("The portrait") })
            : h("p.muted", t("Shown on the sheet.")),
        ),
        h(
          ".row",
          button(t("Upload portrait"), upload("portrait")),
          portrait && iconButton("trash", t("Remove the portrait"), () => save({ portrait: null })),
        ),
      ),
      h(
        ".stack",
        h("h3", t("Token")),
        h(".art-preview", avatar(creature)),
        portrait &&
          button(
            t("Cut from portrait"),
            () => openCutter(table, portrait, (picture) => save({ token: picture })),
            { primary: true },
          ),
        h(
          ".row",
          button(t("Upload token"), upload("token")),
          token && iconButton("trash", t("Remove the token"), () => save({ token: null })),
        ),
        h("small", t("A ready-made token is used as it is, transparency included.")),
      ),
    );
  });
}

/** @param {Table} table @param {string} url @param {(picture: string) => unknown} save */
async function openCutter(table, url, save) {
  const image = Object.assign(new Image(), { src: url });
  await image.decode();
  const cut = { x: 0, y: 0, zoom: 1, ring: "#d9a441", width: 16 };
  /** @type {HTMLCanvasElement} */
  let canvas;

  /** @param {Partial<typeof cut>} change */
  function paint(change = {}) {
    Object.assign(cut, change);
    const scale = (cut.zoom * SIZE) / Math.min(image.width, image.height);
    const [width, height] = [image.width * scale, image.height * scale];
    cut.x = Math.max((SIZE - width) / 2, Math.min(cut.x, (width - SIZE) / 2));
    cut.y = Math.max((SIZE - height) / 2, Math.min(cut.y, (height - SIZE) / 2));
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    pen.reset();
    pen.arc(SIZE / 2, SIZE / 2, SIZE / 2, 0, 2 * Math.PI);
    pen.clip();
    pen.drawImage(image, (SIZE - width) / 2 + cut.x, (SIZE - height) / 2 + cut.y, width, height);
    if (cut.width) Object.assign(pen, { strokeStyle: cut.ring, lineWidth: 2 * cut.width }).stroke();
  }

  /** @param {string} label @param {"zoom" | "width"} key @param {Props} range */
  const slider = (label, key, range) =>
    field(
      label,
      h("input", {
        type: "range",
        ...range,
        value: cut[key],
        oninput: (_, input) => paint({ [key]: Number(input.value) }),
      }),
    );
  /** @type {Point} */
  let last = [0, 0];
  openForm(
    t("Cut a token"),
    t("Use this token"),
    () => [
      h("canvas.cutter", {
        width: SIZE,
        height: SIZE,
        tabindex: 0,
        role: "img",
        "aria-label": t("The token. Drag it or use the arrow keys to move the picture."),
        ref: (element) => {
          canvas = element;
          paint();
        },
        onpointerdown(event) {
          canvas.setPointerCapture(event.pointerId);
          last = [event.clientX, event.clientY];
        },
        onpointermove(event) {
          const scale = SIZE / canvas.clientWidth;
          if (canvas.hasPointerCapture(event.pointerId))
            paint({
              x: cut.x + (event.clientX - last[0]) * scale,
              y: cut.y + (event.clientY - last[1]) * scale,
            });
          last = [event.clientX, event.clientY];
          return false;
        },
        onkeydown(event) {
          const [x, y] = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[
            event.key
          ] ?? [0, 0];
          paint({ x: cut.x + x * KEY_STEP, y: cut.y + y * KEY_STEP });
        },
      }),
      slider(t("Zoom"), "zoom", { min: 1, max: 5, step: 0.05 }),
      h(
        ".form-grid",
        slider(t("Ring width"), "width", { min: 0, max: 40 }),
        field(
          t("Ring colour"),
          h("input", { type: "color", value: cut.ring, oninput: (_, input) => paint({ ring: input.value }) }),
        ),
      ),
    ],
    async () => {
      /** @type {Blob | null} */
      const blob = await new Promise((resolve) => canvas.toBlob(resolve));
      if (blob) await save((await table.post("pictures", blob)).picture);
    },
  );
}
