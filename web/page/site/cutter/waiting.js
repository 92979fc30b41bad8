// Long work: its progress, the way to stop it, and why it failed.

import { Refusal } from "../../api.js";
import { make } from "../../dom.js";
import { words } from "../../language.js";
import { Crash } from "../line.js";
import { button } from "../notices.js";
import { field, named } from "./parts.js";
import * as survey from "./survey.js";

/** @typedef {{ code: string, message: string, file?: string | null, notes?: string[] }} Fault */

const say = words({
  en: {
    stop: "Stop",
    close: "Close",
    failed: "That did not work",
    kept: "Nothing was changed or lost.",
    /** @type {(file: string, page?: string) => string} */
    place: (file, page) => (page ? `Page ${page} of “${file}”` : file ? `“${file}”` : "This"),
    locked: "needs a password. Open it in a PDF reader, and save or print a copy without one.",
    damaged: "is damaged, or did not download completely. Download it again, or save it again from the program that opens it.",
    unsupported: "is not a PDF, or a PNG, JPEG or WebP picture. Save it as one of those.",
    limit: "is too large to cut up here. Split it into smaller files, or save it at a lower resolution.",
    huge: "These files come to more than 512 MB. Bring fewer at a time, or split the PDF.",
    unread: "These files could not be read. If they are in the cloud or on another disk, copy them to this device first.",
    crash: "The cutter stopped. The file may be damaged, or too large for this device’s memory. Try again with fewer pages.",
    offline: "The cutter could not be fetched. Connect to the internet, and try again.",
    pages: "These are not pages of your files. Write them as in 2-9 or 1,3,6-.",
    only: "Read only these pages",
    example: "As in 2-9 or 1,3,6-",
    again: "Try again",
  },
  es: {
    stop: "Detener",
    close: "Cerrar",
    failed: "No ha funcionado",
    kept: "No se ha cambiado ni perdido nada.",
    place: (file, page) => (page ? `La página ${page} de «${file}»` : file ? `«${file}»` : "Esto"),
    locked: "tiene contraseña. Ábrelo en un lector de PDF y guarda o imprime una copia sin ella.",
    damaged: "tiene daños o no se descargó del todo. Descarga el archivo otra vez, o vuelve a guardarlo desde el programa que lo abre.",
    unsupported: "no es un PDF ni una imagen PNG, JPEG o WebP. Guárdalo en uno de esos formatos.",
    limit: "es demasiado grande para recortar aquí. Divide el archivo, o guárdalo con menos resolución.",
    huge: "Estos archivos ocupan más de 512 MB. Trae menos cada vez, o divide el PDF.",
    unread: "No se han podido leer estos archivos. Si están en la nube o en otro disco, cópialos antes a este dispositivo.",
    crash: "El recorte se ha interrumpido. Puede que el archivo esté dañado o no quepa en la memoria de este dispositivo. Prueba con menos páginas.",
    offline: "No se ha podido cargar la herramienta de recorte. Conéctate a internet y vuelve a intentarlo.",
    pages: "Esas no son páginas de tus archivos. Escríbelas así: 2-9 o 1,3,6-.",
    only: "Leer solo estas páginas",
    example: "Por ejemplo, 2-9 o 1,3,6-",
    again: "Volver a intentarlo",
  },
});

/** Quick work shows no dialog. */
const PATIENCE_MILLISECONDS = 250;
let isBusy = false;

/** @param {Fault} fault */
export const refusal = (fault) => new Refusal(JSON.stringify(fault));

/**
 * @param {unknown} error
 * @returns {{ text: string, detail?: string, isOfPages?: boolean }}
 */
function explained(error) {
  if (error instanceof Crash) return error.wasLoaded ? { text: say.crash, isOfPages: true } : { text: say.offline };
  if (!(error instanceof Refusal)) return { text: say.unread, detail: `${error}` };
  /** @type {Fault} */
  const { code, message, file, notes = [] } = error.message.startsWith("{") ? JSON.parse(error.message) : { code: "", message: error.message };
  const page = notes.join().match(/on its page (\d+)/)?.[1];
  const place = say.place(file ?? "", page);
  if (code === "huge") return { text: say.huge };
  if (code === "usage" && message.includes("pages")) return { text: say.pages, isOfPages: true };
  if (message.includes("encrypted")) return { text: `${place} ${say.locked}` };
  const why = { "file-damaged": say.damaged, "file-unsupported": say.unsupported, limit: say.limit }[code];
  if (!why) return { text: file ? `${place}: ${message}` : message };
  return { text: `${place} ${why}`, detail: message, isOfPages: Boolean(page) || !file };
}

/**
 * @param {string} id
 * @param {string} title
 * @param {...HTMLElement} children
 */
function dialog(id, title, ...children) {
  const made = Object.assign(make("dialog", "question", make("h2", "", title), ...children), { id, ariaLabel: title });
  made.addEventListener("close", () => made.remove());
  document.body.append(made);
  return made;
}

/**
 * @param {string} pages
 * @param {(pages: string) => unknown} take
 * @param {string} [label]
 */
export function pagesField(pages, take, label = say.again) {
  const input = Object.assign(make("input", ""), { type: "text", name: "pages", value: pages, placeholder: say.example, autocomplete: "off" });
  const form = make("form", "cut-pair one", field(say.only, input), make("button", "", label));
  form.onsubmit = (event) => {
    event.preventDefault();
    take(input.value.trim());
  };
  return form;
}

/**
 * @param {unknown} error
 * @param {(pages: string) => unknown} [retry]
 */
function tellOf(error, retry) {
  const { text, detail, isOfPages } = explained(error);
  const shown = dialog("cut-fault", say.failed, make("p", "notice error", text));
  if (detail) shown.append(Object.assign(make("p", "hint", detail[0].toUpperCase(), detail.slice(1), "."), { lang: "en" }));
  shown.append(make("p", "", say.kept));
  if (retry && isOfPages) shown.append(pagesField("", (pages) => [shown.close(), retry(pages)]));
  shown.append(button("quiet", say.close, () => shown.close()));
  shown.showModal();
}

/**
 * Gives nothing if the work fails or is stopped, or other work is under way.
 * @template T
 * @param {string} title
 * @param {(signal: AbortSignal) => Promise<T>} task
 * @param {(pages: string) => unknown} [retry] with only some pages
 */
export async function during(title, task, retry) {
  if (isBusy) return undefined;
  isBusy = true;
  const bar = Object.assign(make("progress", ""), { ariaLabel: title });
  const shown = dialog("cut-progress", title, bar, named("cut-stop", button("quiet", say.stop, () => shown.dispatchEvent(new Event("close")))));
  const watching = new AbortController();
  const { signal } = watching;
  survey.line.addEventListener("progress", (event) => (bar.value = /** @type {CustomEvent<number>} */ (event).detail), { signal });
  /** @type {Promise<undefined>} */
  const stopped = new Promise((resolve) => shown.addEventListener("close", () => [resolve(undefined), survey.stop()], { signal }));
  const timer = setTimeout(() => shown.showModal(), PATIENCE_MILLISECONDS);
  const outcome = await Promise.race([stopped, task(signal)]).then(
    (value) => ({ value }),
    (error) => ({ error }),
  );
  clearTimeout(timer);
  watching.abort();
  shown.close();
  shown.remove();
  isBusy = false;
  if ("value" in outcome) return outcome.value;
  tellOf(outcome.error, retry);
  return undefined;
}
