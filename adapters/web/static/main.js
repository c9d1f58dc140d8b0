// Hands each frame from the host to the part of the page that shows it.

import { abandonActs, finishAct } from "./acts.js";
import { learnFaces } from "./cards.js";
import { setHostTime } from "./clock.js";
import { listen } from "./connection.js";
import { controlButton } from "./controls.js";
import { closeDialog } from "./dialog.js";
import { byId } from "./dom.js";
import { isMiniApp } from "./entry.js";
import { announce, speechBubble, toast } from "./news.js";
import { showLesson, showScreen } from "./screens.js";
import { plateOf } from "./seats.js";
import { openSheet } from "./sheets.js";
import { forgetShown } from "./table.js";
import { fillTelegramWindow } from "./telegram.js";
import { showHint, showReason } from "./turn.js";
import { learnWords, plain, word } from "./words.js";

/** @param {import("./connection.js").Arrival} frame */
function receive(frame) {
  switch (frame.type) {
    case "words":
      setHostTime(frame.now);
      return learnWords(frame);
    case "faces":
      return learnFaces(frame);
    case "entered":
      return forgetShown();
    case "door":
    case "home":
    case "table":
      byId("offline").textContent = "";
      return showScreen(frame);
    case "lesson":
      return showLesson(frame);
    case "sheet":
      return openSheet(frame);
    case "hint":
      return showHint(frame);
    case "because":
      return showReason(frame);
    case "news":
      return tell(frame);
    case "done":
      if (frame.closes_sheet) closeDialog();
      return finishAct(frame);
    case "lost":
      byId("offline").textContent = word("reconnecting");
      return abandonActs();
  }
}

/** @param {NewsData} news */
function tell({ line, player, is_refusal, control }) {
  const plate = player && plateOf(player);
  if (!plate) return toast(line, is_refusal, control && controlButton(control));
  speechBubble(plate, line);
  announce(`${plate.querySelector(".name")?.textContent}: ${plain(line)}`);
}

if (isMiniApp) fillTelegramWindow();
listen(receive);
