// When the engine dies, another takes over. The work is the page's, so none is lost.

import { words } from "../language.js";
import { download } from "./download.js";
import { inStep, line } from "./engine.js";
import { tell, withdraw } from "./notices.js";
import * as work from "./work.js";

/** @import { Crash } from "./line.js" */

const say = words({
  en: {
    restarted: "The engine stopped, perhaps for lack of memory, and has been started again. Your work is safe.",
    again: "The engine keeps stopping on this deck, perhaps for lack of memory. Your work is safe. Undo the last change, use smaller pictures, or download the deck for the command line.",
    unfetched: "The engine that draws the cards could not be loaded. Check your connection, and that your browser is up to date.",
    retry: "Try again",
    download: "Download the deck",
  },
  es: {
    restarted: "El motor se ha detenido, quizá por falta de memoria, y se ha reiniciado. Tu trabajo está a salvo.",
    again: "El motor se detiene una y otra vez con esta baraja, quizá por falta de memoria. Tu trabajo está a salvo. Deshaz el último cambio, usa imágenes más pequeñas o descarga la baraja para la línea de comandos.",
    unfetched: "No se ha podido cargar el motor que dibuja las cartas. Comprueba tu conexión y que el navegador esté actualizado.",
    retry: "Reintentar",
    download: "Descargar la baraja",
  },
});

/**
 * It gets one more try by itself, and no more.
 * @type {work.Work | null}
 */
let suspect = null;

const restart = () => (work.current ? inStep() : line.ask("/state", {})).catch(() => {});

function retry() {
  withdraw("crash");
  void restart();
}

export function start() {
  line.addEventListener("crash", (event) => {
    const { wasLoaded } = /** @type {CustomEvent<Crash>} */ (event).detail;
    const now = work.current;
    if (!wasLoaded) return tell("crash", "error", say.unfetched, [[say.retry, retry]]);
    if (now && now === suspect) {
      return tell("crash", "error", say.again, [
        [say.retry, retry],
        [say.download, () => download(now)],
      ]);
    }
    suspect = now;
    tell("crash", "warning", say.restarted);
    // The questions that were turned down must end first.
    setTimeout(restart);
  });
}
