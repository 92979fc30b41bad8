// Printing on the site: the way to it from the home screen.

import { find } from "../dom.js";
import { showView } from "../shell.js";

/** Shows the questions, the download and the instructions for the open work. Call it after `work.begin`. */
export function showPrinting() {
  showView("sheets");
  find("download", HTMLElement).focus({ preventScroll: true });
}
