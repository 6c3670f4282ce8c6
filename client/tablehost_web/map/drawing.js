/** What lies on the map: tokens and passing marks. */
import { h, memo } from "../core/dom.js";
import { plural, t } from "../core/words.js";
import { avatar, nameParts } from "../ui/avatar.js";
import { icon } from "../ui/icons.js";
import { explainBadge } from "../table/creatures/conditions.js";
import { healthBar, healthText } from "../table/creatures/creature-parts.js";
import { spaces } from "./camera.js";
import { linesPath, overlay, px } from "./measures.js";

const MARKS_SHOWN = 3;

/** @param {Token} token @param {Creature} creature @param {Point} at @param {Record<string, boolean>} state */
export function tokenView(token, creature, at, state) {
  return memo(token.id, [creature, token, ...at, ...Object.values(state)], () => {
    const label = [creature.name, healthText(creature), ...creature.badges.map(({ name }) => name)].join(
      ", ",
    );
    const copy = (creature.token ?? creature.portrait) && nameParts(creature.name).copy;
    return h(
      "button.token",
      {
        "data-token": token.id,
        "data-health": creature.health,
        "data-kind": creature.kind,
        "aria-label": label,
        "aria-pressed": state.selected,
        class: { ...state, unseen: creature.unseen },
        style: { transform: `translate(${px(at[0])}, ${px(at[1])})`, "--size": px(creature.size) },
      },
      avatar(creature),
      copy && h("span.copy", { "data-initials": copy }),
      creature.health === "down" &&
        (creature.kind !== "hero" || creature.conditions.includes("dead")) &&
        icon("skull"),
      h(
        "span.marks",
        creature.badges
          .filter(({ id }) => id !== "dead")
          .slice(0, MARKS_SHOWN)
          .map((badge) =>
            h("i", {
              class: { good: badge.good },
              "data-tip": explainBadge(badge),
              "data-initials": badge.name.slice(0, 2),
            }),
          ),
      ),
      healthBar(creature),
      h("span.name", creature.name),
    );
  });
}

/** The same shapes as the server's `Area.holds`. @param {Json} area */
function areaShape({ shape, at: [x, y], to }) {
  const [dx, dy] = [to[0] - x, to[1] - y];
  const length = Math.hypot(dx, dy);
  const side = Math.max(Math.abs(dx), Math.abs(dy)) + 0.5;
  if (shape === "circle") return h("circle.area", { cx: x, cy: y, r: length + 0.25 });
  if (shape === "square")
    return h("rect.area", { x: x - side, y: y - side, width: 2 * side, height: 2 * side });
  const d = shape === "cone" ? `M0 0L${length} ${length / 2}v${-length}z` : `M.5 .5h${length}v-1H.5z`;
  return h("path.area", {
    d,
    transform: `translate(${x} ${y}) rotate(${(Math.atan2(dy, dx) * 180) / Math.PI})`,
  });
}

/** @param {Table} table @param {Scene} scene @param {import("./types.js").Sketch} sketch @param {import("./signals.js").Signal[]} signals */
export function marks(table, scene, { ruler, box, area, cells, route }, signals) {
  const areas = [...table.all("aims").map((aim) => aim.area), area].filter((one) => one?.scene === scene.id);
  const rulers = [
    ...(ruler && route?.path === undefined ? [ruler] : []),
    ...signals.flatMap(({ kind, start, at }) => (kind === "ruler" && start ? [[start, at]] : [])),
  ];
  const half = ruler && route ? ruler[0][0] - route.token.at[0] : 0;
  /** @type {Point[] | undefined} */
  const way = route?.path?.map(([x, y]) => [x + half, y + half]);
  return [
    overlay(
      scene,
      ruler && way && h("path.ruler", { d: linesPath([[ruler[0], ...way]]) }),
      areas.map(areaShape),
      rulers.map(([from, to]) => h("path.ruler", { d: `M${from}L${to}` })),
      box && h("path.area", { d: `M${box[0]}H${box[1][0]}V${box[1][1]}H${box[0][0]}z` }),
      cells && h("path.brush", { d: cells.map((cell) => `M${cell}h1v1h-1z`).join("") }),
    ),
    rulers.map(([from, to]) =>
      h(
        ".map-label",
        { style: { left: px(to[0]), top: px(to[1] - 0.6) } },
        plural("{count} space", "{count} spaces", spaces(from, to)),
      ),
    ),
    ruler &&
      route?.path !== undefined &&
      h(
        ".map-label",
        { class: { blocked: !way }, style: { left: px(ruler[1][0]), top: px(ruler[1][1] - 0.9) } },
        way ? plural("{count} space", "{count} spaces", way.length) : t("No known way"),
      ),
    signals
      .filter(({ kind }) => kind === "ping")
      .map(({ at, member }) =>
        h(
          ".ping",
          { key: `${member} ${at}`, style: { left: px(at[0]), top: px(at[1]) } },
          h(".map-label", table.memberName(member)),
        ),
      ),
  ];
}
