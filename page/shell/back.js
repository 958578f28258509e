/** @file The browser's Back button closes whatever is on top, and leaves only from the start. */

import { state, update, watch } from "../state/store.js";
import { isBlank } from "../state/work.js";
import { byId } from "./dom.js";

/** The number of this page's entries in the history, before the present one. */
const depth = () => Number(history.state?.depth ?? 0);

let lastDepth = depth();
let isRewinding = false;

/** How to close each thing that lies over the start, the topmost last. */
function layers() {
  const { view, work, hint, solutions } = state;
  const hasGame = view === "work" || (view === "corners" && !isBlank(work));
  return [
    hasGame && (() => update({ view: "start" })),
    view === "corners" && (() => byId("corners-cancel").click()),
    view === "work" && !!(hint || solutions) && (() => update({ hint: null, solutions: null })),
    ...[...document.querySelectorAll("dialog")].map((it) => it.open && (() => cancel(it))),
  ].filter((close) => close !== false);
}

/** @param {HTMLDialogElement} dialog */
function cancel(dialog) {
  dialog.dispatchEvent(new Event("cancel"));
  dialog.close();
}

/** Gives each layer an entry. One that is closed by other means leaves its entry for the next. */
function addEntries() {
  if (isRewinding) return;
  for (let next = depth() + 1; next <= layers().length; next++) {
    history.pushState({ depth: next }, "");
  }
  lastDepth = depth();
}

function travelled() {
  const isBack = depth() < lastDepth;
  const isOurs = isRewinding;
  const close = layers().at(-1);
  isRewinding = true;
  if (!isOurs && isBack && close) close();
  else if (!isOurs && !close && !isBlank(state.work)) update({ view: "work" });
  const spare = depth() - layers().length;
  isRewinding = spare > 0;
  if (isRewinding) history.go(-spare);
  else addEntries();
}

export function setUpBack() {
  history.scrollRestoration = "manual";
  watch(() => [state.view, state.hint, state.solutions], addEntries);
  new MutationObserver(addEntries).observe(document.body, {
    subtree: true,
    attributeFilter: ["open"],
  });
  addEventListener("popstate", travelled);
}
