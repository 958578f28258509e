/** @file Light or dark: as the system has it, until the button says otherwise. */

import { recall, remember } from "../storage/storage.js";
import { byId, onClick } from "./dom.js";

const KEY = "killer-batch.theme";

export function setUpTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const { dataset } = document.documentElement;
  const isDark = () => (dataset.theme ? dataset.theme === "dark" : system.matches);
  const drawButton = () => (byId("theme").ariaPressed = `${isDark()}`);
  dataset.theme = recall(KEY) ?? "";
  drawButton();
  system.addEventListener("change", drawButton);
  onClick("theme", () => {
    const dark = !isDark();
    dataset.theme = dark === system.matches ? "" : dark ? "dark" : "light";
    remember(KEY, dataset.theme);
    drawButton();
  });
}
