/** Dice as they fell. */
import { h } from "../core/dom.js";
import { t } from "../core/words.js";

/** @param {Die} die */
export function describeDie(die) {
  return [
    `d${die.sides}: ${die.face}`,
    die.primary && t("primary"),
    die.dropped && t("dropped"),
    die.tens && t("tens"),
    die.mark && t(die.mark),
  ]
    .filter(Boolean)
    .join(", ");
}

/** A die with `onclick` is a button. @param {Die} die @param {Props} props */
export function dieView(die, props = {}) {
  const { primary, dropped, mark } = die;
  const shared = {
    class: { primary, dropped, marked: mark },
    "data-sides": die.sides,
    "data-face": die.face,
    "aria-label": describeDie(die),
    "data-tip": describeDie(die),
    ...props,
  };
  return props.onclick
    ? h("button.die", { type: "button", ...shared }, die.face)
    : h("span.die", { role: "img", ...shared }, die.face);
}

/** @param {Die[] | undefined} dice */
export const diceRow = (dice) =>
  dice &&
  dice.length > 0 &&
  h(
    ".dice",
    dice.map((die) => dieView(die)),
  );
