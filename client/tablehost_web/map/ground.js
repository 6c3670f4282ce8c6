/** The ground: a picture or the rooms of a plain grid, under the grid, the shade and the fog. */
import { h, memo } from "../core/dom.js";
import { linesPath, onScene, overlay, px, ringsPath } from "./measures.js";
import { shade } from "./shade.js";
import { tiledPicture } from "./tiles.js";

/** @param {Table} table @param {Scene} scene @param {import("./camera.js").Camera} camera @param {Point[][]} [through] What one token sees, for a GM who looks through its eyes. */
export function ground(table, scene, camera, through) {
  const { picture, cell, offset } = scene;
  const patches = onScene(table, "ground", scene);
  const seesAll = table.you.role === "gm" && "sight" in scene && !picture?.tiles;
  const [walls, layout] = [onScene(table, "walls", scene), table.view.layouts?.[scene.id]];
  return h(
    ".ground",
    {
      class: { plain: !picture, veiled: picture?.tiles || (scene.sight && !seesAll) },
      style: { width: px(scene.cols), height: px(scene.rows) },
    },
    picture?.tiles
      ? tiledPicture({
          key: [scene.id, cell, offset, picture.width, picture.height].join(),
          scene,
          camera,
          tickets: picture.tiles.tickets ?? patches.flatMap(({ ticket }) => ticket ?? []),
        })
      : picture &&
          h("img", {
            src: picture.url,
            alt: "",
            draggable: "false",
            style: {
              width: px(picture.width / cell),
              height: px(picture.height / cell),
              left: px(-offset[0] / cell),
              top: px(-offset[1] / cell),
            },
          }),
    memo(
      "floor",
      [scene.cols, scene.rows, scene.grid, !picture && patches, !picture && walls, layout],
      () => {
        const grid = scene.grid && h("path.grid", { d: gridPath(scene) });
        if (picture) return overlay(scene, grid);
        return overlay(
          scene,
          seesAll ? roomsFromWalls(walls, grid) : roomsAsSent(layout ? [layout] : patches, grid),
        );
      },
    ),
    dimness(table, scene, seesAll, through),
    scene.fog.length > 0 &&
      memo("fog", [scene.cols, scene.fog.join()], () => overlay(scene, h("path.fog", { d: fogPath(scene) }))),
  );
}

/** @param {Json[]} walls @param {Child} grid */
function roomsFromWalls(walls, grid) {
  /** @param {(wall: Json) => unknown} which */
  const path = (which) => linesPath(walls.filter(which).map(({ points }) => points));
  return [
    walls.map(({ id, floor, points }) => floor && h("path.floor", { key: id, d: ringsPath([points]) })),
    grid,
    h("path.wall-line", { d: path(({ kind }) => kind === "wall" || kind === "secret") }),
    h("path.wall-line.gap", { d: path(({ kind, cuts }) => cuts && (kind === "archway" || kind === "door")) }),
    h("path.wall-line.glass", { d: path(({ kind }) => kind === "window") }),
  ];
}

/** @param {Json[]} patches @param {Child} grid */
function roomsAsSent(patches, grid) {
  /** @param {string} look @param {(patch: Json) => Point[][] | undefined} part */
  const areas = (look, part) =>
    patches.map((patch) => h(`path.${look}`, { key: patch.id, d: ringsPath(part(patch) ?? []) }));
  return [
    areas("open-ground", ({ outline }) => outline),
    areas("floor", ({ art }) => art?.floor),
    grid,
    areas("glass", ({ art }) => art?.windows),
    areas("timber", ({ art }) => art?.doors),
    areas("masonry", ({ art }) => art?.walls),
  ];
}

/** @param {Table} table @param {Scene} scene @param {boolean} seesAll @param {Point[][]} [through] */
function dimness(table, scene, seesAll, through) {
  if (through)
    return memo("shade", [scene, through], () =>
      shade({ scene, depth: 0.9, inView: [through], explored: [], torches: [] }),
    );
  if (!scene.sight || table.view.table.stage.scene !== scene.id) return null;
  const [eyes, explored] = [onScene(table, "eyes", scene), seesAll ? onScene(table, "ground", scene) : null];
  const torches = Object.values(table.view.senses).flatMap(({ id, light }) => {
    const { at } = (light && table.view.tokens[`${scene.id}.${id}`]) || {};
    return at ? [{ at: /** @type {Point} */ ([at[0] + 0.5, at[1] + 0.5]), radius: light }] : [];
  });
  return memo("shade", [scene.cols, scene.rows, scene.dark, eyes, explored, JSON.stringify(torches)], () =>
    shade({
      scene,
      depth: seesAll ? 0.58 : 0.64,
      inView: eyes.map(({ outline }) => outline),
      explored: explored?.map(({ outline }) => outline) ?? [],
      torches,
    }),
  );
}

/** @param {Scene} scene */
function gridPath({ cols, rows }) {
  return [
    ...Array.from({ length: cols }, (_, x) => `M${x} 0v${rows}`),
    ...Array.from({ length: rows }, (_, y) => `M0 ${y}h${cols}`),
  ].join("");
}

/** A row of fog is a hexadecimal number whose bit x covers cell x. @param {Scene} scene */
function fogPath({ fog }) {
  return fog
    .flatMap((row, y) => {
      const bits = [...BigInt(`0x${row}`).toString(2)].reverse().join("");
      return [...bits.matchAll(/1+/g)].map(
        (run) => `M${run.index} ${y}h${run[0].length}v1h-${run[0].length}z`,
      );
    })
    .join("");
}
