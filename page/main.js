/** @file Starts the page, and shows one view at a time. */

import { focusBoard, setUpBoard } from "./board/board.js";
import { setUpConstraints } from "./board/constraints.js";
import { setUpHouses } from "./board/houses.js";
import { setUpInput } from "./board/input.js";
import { setUpLabels } from "./board/labels.js";
import { setUpTaps } from "./board/taps.js";
import { setUpExport } from "./edit/export.js";
import { setUpStart } from "./edit/start.js";
import { setUpStatus } from "./edit/status.js";
import { setUpVerdict } from "./edit/verdict.js";
import { setUpCombos } from "./play/combos.js";
import { setUpControls } from "./play/controls.js";
import { setUpGuide } from "./play/guide.js";
import { setUpHints } from "./play/hints.js";
import { setUpSolution } from "./play/solution.js";
import { setUpCorners } from "./scan/corners.js";
import { setUpPhoto } from "./scan/photo.js";
import { setUpReview } from "./scan/review.js";
import { setUpBack } from "./shell/back.js";
import { byId, dismissComplaint, onClick, showOnly } from "./shell/dom.js";
import { setUpMore } from "./shell/more.js";
import { setUpTheme } from "./shell/theme.js";
import { state, watch } from "./state/store.js";
import { titleOf } from "./state/work.js";
import { setUpGames } from "./storage/games.js";
import { setUpKeeping } from "./storage/keeping.js";
import { setUpSaving } from "./storage/saving.js";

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
