/**
 * @file A tap goes to what the player saw: a control that has just appeared, moved or changed its
 * label takes none for a moment. So the second half of a double tap lands on nothing new, while a
 * key that stays as it was can be tapped at any speed. The keyboard is never held.
 */

import { onRedraw } from "../shell/dom.js";

/** The rings on a picture's corners move because the player moves them. */
const CONTROLS = "button:not(.handle), a, select, label";
/** What floats over other controls, which are new to the player when it goes. */
const COVERS = ".toast:not([hidden]), .waiting:not([hidden])";
/** A control that shifts by fewer pixels is where it was. */
const SLOP = 4;

/**
 * @typedef {object} Sighting
 * @property {Element} control
 * @property {string} name by which it is known again, since a redrawn control is another element
 * @property {DOMRect} box
 * @property {Animation} [hold]
 */

/** @type {Sighting[]} */
let seen = [];

/**
 * Keeps taps off `element` and all within it, for the time that `--hold` gives in milliseconds.
 * Call it for controls that look the same as before, but now answer another question.
 * @param {Element} element
 */
export function holdTaps(element) {
  const duration = Number(getComputedStyle(document.body).getPropertyValue("--hold"));
  return element.animate({ pointerEvents: ["none", "none"] }, { id: "hold", duration });
}

export function setUpTaps() {
  onRedraw((isByPlayer) => {
    const now = sightings();
    for (const sighting of now) {
      const before = seen.find((other) => isSame(other, sighting));
      if (!before && !isByPlayer) sighting.hold = holdTaps(sighting.control);
      else sighting.hold = before?.hold ?? holdOn(sighting.control);
      const effect = sighting.hold?.effect;
      if (effect instanceof KeyframeEffect) effect.target = sighting.control;
    }
    seen = now;
  });
}

/** @param {Element} control */
const holdOn = (control) => seen.find((other) => other.control === control)?.hold;

/** @type {(one: Sighting, other: Sighting) => boolean} */
const isSame = ({ name, box }, other) =>
  name === other.name && Math.hypot(box.x - other.box.x, box.y - other.box.y) < SLOP;

/** @type {(one: DOMRect, other: DOMRect) => boolean} */
const overlap = (one, other) =>
  one.left < other.right &&
  other.left < one.right &&
  one.top < other.bottom &&
  other.top < one.bottom;

/**
 * The controls that can be used now.
 * @returns {Sighting[]}
 */
function sightings() {
  const layer = document.querySelector("dialog[open]") ?? document.body;
  const covers = [...document.querySelectorAll(COVERS)].map((it) => it.getBoundingClientRect());
  return [...layer.querySelectorAll(CONTROLS)].flatMap((control) => {
    const box = control.getBoundingClientRect();
    const isCovered = covers.some((cover) => overlap(cover, box));
    const name = `${control.id} ${control.ariaLabel ?? control.textContent} ${isCovered}`;
    return box.width > 0 ? [{ control, name, box }] : [];
  });
}
