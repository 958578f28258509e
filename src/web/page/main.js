/** @file Starts the page, and shows one view at a time. */

import { setUpBack } from "./back.js";
import { focusBoard, setUpBoard } from "./board.js";
import { setUpCombos } from "./combos.js";
import { setUpConstraints } from "./constraints.js";
import { setUpControls } from "./controls.js";
import { setUpCorners } from "./corners.js";
import { byId, dismissComplaint, onClick, showOnly } from "./dom.js";
import { setUpExport } from "./export.js";
import { setUpGames } from "./games.js";
import { setUpGuide } from "./guide.js";
import { setUpHints } from "./hints.js";
import { setUpHouses } from "./houses.js";
import { setUpInput } from "./input.js";
import { setUpKeeping } from "./keeping.js";
import { setUpLabels } from "./labels.js";
import { setUpMore } from "./more.js";
import { setUpPhoto } from "./photo.js";
import { setUpReview } from "./review.js";
import { setUpSaving } from "./saving.js";
import { setUpSolution } from "./solution.js";
import { setUpStart } from "./start.js";
import { setUpStatus } from "./status.js";
import { state, watch } from "./store.js";
import { setUpTaps } from "./taps.js";
import { setUpTheme } from "./theme.js";
import { setUpVerdict } from "./verdict.js";
import { titleOf } from "./work.js";

function showView() {
  showOnly("view", state.view);
  scrollTo(0, 0);
  byId("cards").scrollTop = 0;
  if (state.view === "work") focusBoard();
  else byId(`${state.view}-heading`).focus();
}

function showTitle() {
  const { title } = state.work;
  byId("title").textContent = titleOf(state.work);
  document.title = title ? `${title} · killer-batch` : "killer-batch";
}

setUpTheme();
setUpBoard();
setUpLabels();
setUpHouses();
setUpConstraints();
setUpControls();
setUpInput();
setUpVerdict();
setUpStatus();
setUpReview();
setUpHints();
setUpSolution();
setUpCombos();
setUpStart();
setUpPhoto();
setUpCorners();
setUpExport();
setUpGuide();
setUpGames();
onClick("toast-close", dismissComplaint);
watch(() => [state.work, state.view], dismissComplaint);
setUpSaving();
setUpKeeping();
setUpBack();
watch(() => [state.view, state.game], showView);
watch(() => [titleOf(state.work)], showTitle);
setUpMore();
setUpTaps();
