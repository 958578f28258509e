/** @file Has the site kept on this device, and says on the start screen how that stands. */

import { byId, make } from "./dom.js";

const note = make("p", { id: "offline", className: "muted offline", role: "status" });

/** @param {...(Node | string)} words */
const say = (...words) => note.replaceChildren("Your pictures stay on this device. ", ...words);

const sayKept = () => say("This page now works offline, and can be added to your home screen.");
const sayNotKept = () => say("This browser has not kept the page, so it needs the network.");

function sayNew() {
  const onclick = () => location.reload();
  say("A new version is ready.", make("button", { className: "quiet", onclick }, "Use it now"));
}

async function keep() {
  const { serviceWorker } = navigator;
  let wasKept = !!serviceWorker.controller;
  if (wasKept) sayKept();
  serviceWorker.addEventListener("controllerchange", () => {
    if (wasKept) sayNew();
    else sayKept();
    wasKept = true;
  });
  const registration = await serviceWorker.register("../keeper.js", { updateViaCache: "none" });
  const { installing, active } = registration;
  if (active && !wasKept) sayKept();
  installing?.addEventListener("statechange", () => {
    if (installing.state === "redundant" && !wasKept) sayNotKept();
  });
  // From a home screen the page is resumed, not loaded again. Offline, there is nothing to find.
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) registration.update().catch(() => {});
  });
  // Or the browser may clear the games when it is short of room.
  if (matchMedia("(display-mode: standalone)").matches) navigator.storage.persist();
}

byId("start").append(note);
say();
if (!isSecureContext) say("To work offline, this page needs an https address.");
else keep().catch(() => navigator.serviceWorker?.controller || sayNotKept());
