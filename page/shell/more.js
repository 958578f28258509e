/** @file Whatever scrolls says so, for as long as some of it is cut off below. */

import { onRedraw } from "./dom.js";

/** So few pixels are only a margin. */
const MARGIN = 12;

export function setUpMore() {
  const scrollers = [document.documentElement, ...document.querySelectorAll("#cards, dialog")];
  onRedraw(() => {
    for (const scroller of scrollers) {
      const { scrollHeight, scrollTop, clientHeight } = scroller;
      scroller.classList.toggle("more", scrollHeight - scrollTop - clientHeight > MARGIN);
    }
  });
}
