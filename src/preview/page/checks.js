// What `check` finds: the status line, the panel of errors over the cards, and the full report.

import { open } from "./closeup.js";
import { counted, fill, find, make, say } from "./dom.js";

/** @import { Diagnostic, Findings, State } from "./api.js" */

const MOST_CARD_LINKS = 12;
const MOST_IN_PANEL = 3;

const status = find("status", HTMLElement);
const panels = [find("trouble", HTMLElement), find("closeup-trouble", HTMLElement)];

/**
 * @param {"good" | "warning" | "error" | "busy"} mood
 * @param {string} words
 */
export function setStatus(mood, words) {
  status.className = mood;
  say(status, words);
}

/** @param {Diagnostic} diagnostic */
function describe({ severity, text, cards }) {
  const [title, ...rest] = text.split("\n");
  const links = cards.slice(0, MOST_CARD_LINKS).map((id) => {
    const link = make("button", "", id);
    link.addEventListener("click", () => open(id));
    return link;
  });
  const source = rest.length ? [make("pre", "", rest.join("\n"))] : [];
  return make("article", `finding ${severity}`, make("h3", "", title), ...source, make("p", "links", ...links));
}

/** @param {Findings} findings */
function tally({ errors, warnings }) {
  const parts = [errors && counted(errors, "error"), warnings && counted(warnings, "warning")];
  return parts.filter(Boolean).join(", ");
}

/**
 * @param {Findings} findings
 * @param {string} advice
 */
function showErrors({ errors, first }, advice) {
  for (const panel of panels) {
    const shown = first.filter((it) => it.severity === "error").slice(0, MOST_IN_PANEL);
    const more = errors > shown.length ? [make("p", "", "The rest are under Checks.")] : [];
    const title = make("h2", "", counted(errors, "error"), make("small", "", advice));
    fill(panel, errors ? [title, ...shown.map(describe), ...more] : []);
    panel.hidden = !errors;
  }
}

/**
 * @param {Findings} findings
 * @param {string[] | null} proved nothing, if the rules could not be read
 */
function showReport(findings, proved) {
  const unlisted = findings.errors + findings.warnings - findings.first.length;
  const parts = [
    make("h2", "", tally(findings) || "Nothing is wrong"),
    ...findings.first.map(describe),
    ...(unlisted ? [make("p", "", `${unlisted} more; deckpress check --json lists them all.`)] : []),
  ];
  if (proved) {
    const lines = make("ul", "proved", ...proved.map((line) => make("li", "", line)));
    const none = make("p", "", "No rule shows that the deck is complete. Rules go in the deck file, as [[rules]].");
    parts.push(make("h2", "", "Proved"), proved.length ? lines : none);
  }
  fill(find("report", HTMLElement), parts);
}

/**
 * Shows the state of the deck. Tells whether it has errors.
 * @param {State} state
 */
export function follow({ deck, faults, check }) {
  if (faults.errors) {
    setStatus("error", tally(faults));
    showErrors(faults, deck ? "These are the last good pictures. Mend the file and save." : "Mend the file and save.");
    showReport(faults, null);
    return true;
  }
  // Until the next check is done, the last one stays, so that nothing flickers at each save.
  if (check) {
    showErrors(check.findings, "A card that cannot be drawn keeps its last good picture.");
    showReport(check.findings, check.proved);
  }
  if (!check || check.edition !== deck?.edition) setStatus("busy", "Checking…");
  else if (check.findings.errors) setStatus("error", tally(check.findings));
  else if (check.findings.warnings) setStatus("warning", `Ready, with ${tally(check.findings)}`);
  else setStatus("good", "Ready to print");
  return Boolean(check?.findings.errors);
}
