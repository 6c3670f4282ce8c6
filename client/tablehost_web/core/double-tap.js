/**
 * A double tap acts once. A busy button is not enough for that: the answer can come between the two taps,
 * and the second then hits the same button, or whatever has taken its place.
 */

const WITHIN_MS = 500;
const WITHIN_PX = 24;

/** The latest click that was let through. @type {MouseEvent | undefined} */
let latest;
/** It asked the server for something, or began other slow work. */
let acted = false;
let touching = false;

/** Call it when slow work begins. A control within `data-counter` is meant to be tapped many times. */
export function noteAction() {
  const duringClick = latest?.eventPhase || window.event?.type === "submit";
  if (duringClick && latest?.target instanceof Element) acted = !latest.target.closest("[data-counter]");
}

/** @param {MouseEvent} click */
function isRepeat(click) {
  // The system counts a mouse's clicks, but not every phone counts taps. A key's click has a count of 0.
  if (!latest || !acted || click.detail < (touching ? 1 : 2)) return false;
  const distance = Math.hypot(click.clientX - latest.clientX, click.clientY - latest.clientY);
  return click.timeStamp - latest.timeStamp < WITHIN_MS && distance < WITHIN_PX;
}

export function watchDoubleTaps() {
  addEventListener("pointerdown", ({ pointerType }) => (touching = pointerType !== "mouse"), true);
  // A list of choices opens, and a field takes the focus, before there is a click.
  addEventListener("mousedown", (press) => isRepeat(press) && press.preventDefault(), true);
  addEventListener(
    "click",
    (click) => {
      if (isRepeat(click)) {
        click.preventDefault();
        click.stopPropagation();
      } else [latest, acted] = [click, false];
    },
    true,
  );
}
