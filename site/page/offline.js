/** @file Has the site kept on this device, and says on the start screen how that stands. */

import { byId, make } from "./shell/dom.js";
import { offerInstalling } from "./storage/keeping.js";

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
}

/** Chrome hands over a prompt. Other browsers install a page from their own menu. */
function offerToInstall() {
  const button = make("button", { hidden: true }, "Install the page");
  addEventListener("beforeinstallprompt", (/** @type {any} */ offer) => {
    offer.preventDefault();
    button.hidden = false;
    button.onclick = () => {
      button.hidden = true;
      offer.prompt();
    };
  });
  // Only iOS has this property, and it gives an installed page storage of its own.
  const advice =
    "standalone" in navigator
      ? "To install the page, tap Share, then Add to Home Screen. It starts empty there, so save " +
        "all games first, and open that file in it."
      : "They are safer if you install the page, from the browser's menu.";
  offerInstalling(advice, button);
}

byId("start-actions").before(note);
if (!matchMedia("(display-mode: standalone)").matches) offerToInstall();
say();
if (!isSecureContext) say("To work offline, this page needs an https address.");
else keep().catch(() => navigator.serviceWorker?.controller || sayNotKept());
