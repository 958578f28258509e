/** @file Four handles to drag onto the corners of the grid in a picture. */

import { byId, make, onClick } from "../shell/dom.js";
import { state, update } from "../state/store.js";

/** @import { Corners } from "../shell/api.js" */

const NAMES = ["Top left", "Top right", "Bottom right", "Bottom left"];

/** @type {Corners} */
const FIRST_GUESS = [
  [0.15, 0.15],
  [0.85, 0.15],
  [0.85, 0.85],
  [0.15, 0.85],
];

/** @type {Record<string, [number, number] | undefined>} */
const NUDGES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const handles = NAMES.map((name) =>
  make("button", { className: "handle", ariaLabel: `${name} corner` }),
);

/** How many times larger the magnifier shows the picture. */
const ZOOM = 4;

/**
 * A border may be just cut off, so a corner may lie a little outside the picture.
 * @param {number} fraction
 */
const clamp = (fraction) => Math.min(1.03, Math.max(-0.03, fraction));

let corners = FIRST_GUESS;
let cameFrom = state.view;
/** @type {((corners: Corners) => unknown) | null} */
let whenMarked = null;

/**
 * @param {Blob} picture
 * @param {Corners | null} start
 * @param {string} reason
 * @param {(corners: Corners) => unknown} then
 */
export function askForCorners(picture, start, reason, then) {
  const image = byId("corners-picture", HTMLImageElement);
  URL.revokeObjectURL(image.src);
  image.src = URL.createObjectURL(picture);
  byId("corners-reason").textContent = reason;
  if (state.view !== "corners") cameFrom = state.view;
  whenMarked = then;
  corners = (start ?? FIRST_GUESS).map(([x, y]) => [clamp(x), clamp(y)]);
  byId("magnifier").style.backgroundImage = `url("${image.src}")`;
  draw();
  update({ view: "corners" });
}

export function setUpCorners() {
  byId("corners-frame").append(...handles);
  handles.forEach(makeMovable);
  onClick("corners-read", () => whenMarked?.(corners));
  onClick("corners-cancel", () => update({ view: cameFrom }));
}

/**
 * @param {HTMLElement} handle
 * @param {number} i
 */
function makeMovable(handle, i) {
  // A handle follows the pointer's movement, not its place, so a finger need not hide the corner.
  let grip = { x: 0, y: 0, from: corners[i] };
  handle.setAttribute("aria-describedby", "corners-help");
  handle.addEventListener("pointerdown", ({ pointerId, clientX, clientY }) => {
    grip = { x: clientX, y: clientY, from: corners[i] };
    handle.setPointerCapture(pointerId);
    magnify(i);
  });
  for (const end of ["lostpointercapture", "blur"]) {
    handle.addEventListener(end, () => (byId("magnifier").hidden = true));
  }
  handle.addEventListener("pointermove", ({ pointerId, clientX, clientY }) => {
    if (handle.hasPointerCapture(pointerId)) move(i, grip.from, clientX - grip.x, clientY - grip.y);
  });
  // Or Chrome takes a quick drag for a fling, and swallows the next tap.
  handle.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
  handle.addEventListener("keydown", (event) => {
    const nudge = NUDGES[event.key];
    if (!nudge) return;
    event.preventDefault();
    const pixels = event.shiftKey ? 20 : 2;
    move(i, corners[i], nudge[0] * pixels, nudge[1] * pixels);
  });
}

/**
 * @param {number} i
 * @param {[number, number]} from
 * @param {number} across in pixels
 * @param {number} down in pixels
 */
function move(i, [x, y], across, down) {
  const { width, height } = byId("corners-picture").getBoundingClientRect();
  corners = corners.with(i, [clamp(x + across / width), clamp(y + down / height)]);
  draw();
  magnify(i);
}

/**
 * Shows what is under a ring, across the picture from the finger that is on it.
 * @param {number} i
 */
function magnify(i) {
  const [x, y] = corners[i];
  const glass = byId("magnifier");
  const { width, height } = byId("corners-picture").getBoundingClientRect();
  glass.hidden = false;
  glass.classList.toggle("right", x < 0.5);
  const middle = glass.clientWidth / 2;
  glass.style.backgroundSize = `${ZOOM * width}px ${ZOOM * height}px`;
  glass.style.backgroundPosition = `${middle - ZOOM * width * x}px ${middle - ZOOM * height * y}px`;
}

function draw() {
  corners.forEach(([x, y], i) => {
    handles[i].style.left = `${100 * x}%`;
    handles[i].style.top = `${100 * y}%`;
  });
  byId("corners-shape", SVGPathElement).setAttribute("d", `M${corners.join("L")}Z`);
}
