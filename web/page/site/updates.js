// Has the browser keep the site for use offline, and offers a new version once all of it has come.

import { words } from "../language.js";
import { beforeReload } from "../shell.js";
import { tell } from "./notices.js";
import { script } from "./scripts.js";

const say = words({
  en: {
    ready: "A new version of deckpress is ready.",
    use: "Use it now",
    crowded: "Close this site’s other tabs first, so that none of them is left with half of each version.",
  },
  es: {
    ready: "Hay una versión nueva de deckpress.",
    use: "Usarla ahora",
    crowded: "Cierra antes las demás pestañas de este sitio, para que ninguna se quede con media versión de cada.",
  },
});

/** The site works without it, as it must over plain HTTP and in some private windows. */
export async function start() {
  const workers = navigator.serviceWorker;
  const registration = await workers?.register(script("offline")).catch(() => {});
  if (!registration) return;
  async function takeOver() {
    await Promise.allSettled(beforeReload.map((task) => task()));
    workers.oncontrollerchange = () => location.reload();
    registration?.waiting?.postMessage("take over");
  }
  const offer = () => registration.waiting && registration.active && tell("update", "good", say.ready, [[say.use, takeOver]]);
  const watch = () => registration.installing?.addEventListener("statechange", offer);
  workers.onmessage = () => tell("update", "warning", say.crowded, [[say.use, takeOver]]);
  registration.onupdatefound = watch;
  watch();
  offer();
}
