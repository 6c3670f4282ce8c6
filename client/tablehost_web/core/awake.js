/** Keeps the display on. */

const FRAME_MS = 5000;

export function stayAwake() {
  if (!navigator.wakeLock) return playBlankVideo();
  // A browser lets go of the lock when the page is hidden, and may refuse it on a low battery.
  const hold = () => document.hidden || navigator.wakeLock.request().catch(() => {});
  document.addEventListener("visibilitychange", hold);
  return void hold();
}

/** Wake locks are withheld over plain HTTP, but a browser keeps the display on for a large video that plays. */
function playBlankVideo() {
  const canvas = Object.assign(document.createElement("canvas"), { width: 16, height: 9 });
  const paint = () => canvas.getContext("2d")?.fillRect(0, 0, 16, 9);
  paint();
  setInterval(paint, FRAME_MS);
  const video = Object.assign(document.createElement("video"), {
    className: "awake",
    ariaHidden: "true",
    muted: true,
    autoplay: true,
    playsInline: true,
    srcObject: canvas.captureStream(),
  });
  document.body.prepend(video);
}
