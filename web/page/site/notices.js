// What the page has to say, whichever view is shown.

import { find, make } from "../dom.js";
import { words } from "../language.js";

const say = words({ en: { close: "Close", cancel: "Cancel" }, es: { close: "Cerrar", cancel: "Cancelar" } });

const list = Object.assign(make("div", ""), { id: "notices", role: "alert" });
find("cards", HTMLElement).closest("main")?.before(list);

/**
 * @param {string} className
 * @param {string} label
 * @param {() => unknown} act
 */
export function button(className, label, act) {
  return Object.assign(make("button", className, label), { type: "button", onclick: act });
}

/** @param {string} topic */
export function withdraw(topic) {
  list.querySelector(`[data-topic="${topic}"]`)?.remove();
}

/**
 * It takes the place of the last notice on its topic.
 * @param {string} topic
 * @param {"good" | "warning" | "error"} mood
 * @param {string} text
 * @param {[string, () => unknown][]} [actions]
 */
export function tell(topic, mood, text, actions = []) {
  if (list.querySelector(`[data-topic="${topic}"] p`)?.textContent === text) return;
  const buttons = actions.map(([label, act]) => button("", label, act));
  const close = button("quiet", say.close, () => withdraw(topic));
  const notice = make("div", `notice ${mood}`, make("p", "", text), make("div", "buttons", ...buttons, close));
  notice.dataset.topic = topic;
  withdraw(topic);
  list.append(notice);
}

/**
 * Gives the number of the answer, or -1 if there is none.
 * @param {string} question
 * @param {{ label: string, hint?: string }[]} answers
 * @returns {Promise<number>}
 */
export function choose(question, answers) {
  const dialog = Object.assign(make("dialog", "question"), { ariaLabel: question });
  const buttons = answers.map(({ label, hint = "" }, index) => {
    const answer = button("answer", "", () => dialog.close(`${index}`));
    answer.append(make("strong", "", label), make("span", "hint", hint));
    return answer;
  });
  dialog.append(make("h2", "", question), ...buttons, button("quiet", say.cancel, () => dialog.close()));
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(Number(dialog.returnValue || -1));
    };
  });
}

/**
 * Opens the browser's own dialog for files.
 * @param {Partial<Pick<HTMLInputElement, "accept" | "multiple" | "webkitdirectory">>} traits
 * @param {(files: File[]) => unknown} take
 */
export function pickFiles(traits, take) {
  const input = Object.assign(make("input", ""), { id: "picker", type: "file", hidden: true }, traits);
  input.onchange = () => input.files?.length && take([...input.files]);
  // Safari forgets an input that is not in the page.
  document.getElementById(input.id)?.remove();
  document.body.append(input);
  input.click();
}
