// The test sheet, and its readings. They hold for one paper and one flip edge.

import * as api from "./api.js";
import { find, saveAs, say as tell } from "./dom.js";
import { language, remember, words } from "./language.js";
import * as printing from "./printing.js";

const KEY = "deckpress.calibration.1";
/** In millimetres or degrees. The scales end sooner, but a second sheet's readings are added. */
const MOST = [12, 12, 5, 5];

const say = words({
  en: {
    start: "Backs not lined up? Calibrate the printer",
    change: "Change the calibration",
    /** @type {(paper: string, x: string, y: string, turn: string) => string} */
    used: (paper, x, y, turn) => `Calibrated for ${paper}: X ${x} mm, Y ${y} mm, ${turn}°.`,
    other: "The calibration that you saved is for another paper or edge, and is not used.",
    flag: "The backs are moved by --offset, which goes over any calibration.",
    /** @type {(name: string, most: number) => string} */
    wrong: (name, most) => `${name} must be a number from −${most} to ${most}, such as −0.5.`,
    unkept: "This browser stores nothing, so the readings hold only until the page is closed.",
    gone: "The test sheet could not be made. Try again.",
  },
  es: {
    start: "¿Los dorsos no coinciden? Calibra la impresora",
    change: "Cambiar la calibración",
    used: (paper, x, y, turn) => `Calibrada para ${paper}: X ${x} mm, Y ${y} mm, ${turn}°.`,
    other: "La calibración que guardaste es para otro papel u otro borde, y no se usa.",
    flag: "Los dorsos se desplazan con --offset, que manda sobre la calibración.",
    wrong: (name, most) => `${name} debe ser un número entre −${most} y ${most}, como −0,5.`,
    unkept: "Este navegador no guarda nada, así que las lecturas solo valen hasta que cierres la página.",
    gone: "No se pudo crear la hoja de prueba. Inténtalo de nuevo.",
  },
});

const dialog = find("calibration", HTMLDialogElement);
const fault = find("calibration-fault", HTMLElement);
const edge = find("calibration-flip", HTMLSelectElement);
const fields = ["x", "y", "a", "b"].map((name) => find(`reading-${name}`, HTMLInputElement));

/** @type {Record<string, unknown>} */
let all = printing.stored(KEY);
let [hasFlag, isKept] = [false, true];

/** @returns {number[] | null} X, Y, A and B */
function readings() {
  const { paper, flip } = printing.answers();
  const found = all[`${paper} ${flip}`];
  return Array.isArray(found) && found.length === MOST.length && found.every(Number.isFinite) ? found : null;
}

/** @param {number[]} numbers */
const offset = ([x, y, a, b]) => `${x.toFixed(2)}mm,${y.toFixed(2)}mm,${(a + b).toFixed(3)}`;
/** @param {number} number */
const written = (number) => number.toLocaleString(language);

/** @returns {api.Wishes} */
export function wishes() {
  const numbers = readings();
  return numbers && printing.turnsPaper() && !hasFlag ? { offset: offset(numbers) } : {};
}

function show() {
  const numbers = readings();
  const [x, y, a, b] = numbers ?? [];
  const paper = printing.paperName(printing.answers().paper);
  const unused = Object.keys(all).length ? say.other : "";
  const state = numbers ? `${say.used(paper, written(x), written(y), written(a + b))} ${isKept ? "" : say.unkept}` : unused;
  tell(find("calibrated", HTMLElement), hasFlag ? say.flag : state.trim());
  tell(find("calibrate", HTMLElement), numbers ? say.change : say.start);
  find("calibrating", HTMLElement).hidden = !printing.turnsPaper();
}

/** What has been typed, or nothing once the first wrong field is pointed out. */
function typed() {
  const texts = fields.map((field) => field.value.trim().replace(",", ".").replace(/[−–]/, "-") || "0");
  const wrong = texts.findIndex((text, index) => !/^[-+]?(\d+\.?\d*|\.\d+)$/.test(text) || Math.abs(Number(text)) > MOST[index]);
  fields.forEach((field, index) => (field.ariaInvalid = index === wrong ? "true" : null));
  tell(fault, wrong < 0 ? "" : say.wrong("XYAB"[wrong], MOST[wrong]));
  fields[wrong]?.focus();
  return wrong < 0 ? texts.map(Number) : null;
}

/** @param {number[] | null} numbers */
async function downloadSheet(numbers) {
  const { paper } = printing.answers();
  try {
    saveAs(await api.calibration({ paper, ...(numbers && { offset: offset(numbers) }) }), "calibration.pdf");
  } catch (error) {
    tell(fault, error instanceof api.Refusal ? error.message : say.gone);
  }
}

/**
 * @param {string} flip
 * @param {number[] | null} numbers none, to forget them
 */
function keep(flip, numbers) {
  const name = `${printing.answers().paper} ${flip}`;
  all = { ...all, ...printing.stored(KEY), [name]: numbers };
  if (!numbers) delete all[name];
  isKept = remember(KEY, JSON.stringify(all));
  printing.answer("flip", flip);
  dialog.close();
}

function open() {
  const numbers = readings();
  fields.forEach((field, index) => Object.assign(field, { value: numbers ? written(numbers[index]) : "", ariaInvalid: null }));
  edge.value = printing.answers().flip;
  tell(fault, "");
  tell(find("calibration-paper", HTMLElement), printing.paperName(printing.answers().paper));
  find("calibration-forget", HTMLElement).hidden = !numbers;
  dialog.showModal();
}

/** @param {api.State} state */
export function follow({ deck }) {
  hasFlag = deck?.usual?.hasOffset ?? false;
  show();
}

export function start() {
  /** @type {(act: (numbers: number[]) => unknown) => () => unknown} */
  const withTyped = (act) => () => [typed()].forEach((numbers) => numbers && act(numbers));
  const save = withTyped((numbers) => keep(edge.value, numbers));
  const actions = {
    calibrate: open,
    "calibration-sheet": () => downloadSheet(null),
    "calibration-test": withTyped(downloadSheet),
    "calibration-save": save,
    "calibration-forget": () => keep(printing.answers().flip, null),
    "calibration-close": () => dialog.close(),
  };
  for (const [id, act] of Object.entries(actions)) find(id, HTMLElement).addEventListener("click", act);
  for (const field of fields) {
    field.addEventListener("keydown", (event) => {
      if (event.key !== "Enter") return;
      // Else the key goes on to the button that gets the focus back.
      event.preventDefault();
      save();
    });
  }
  printing.events.addEventListener("change", show);
  addEventListener("storage", ({ key }) => {
    if (key !== KEY) return;
    all = printing.stored(KEY);
    show();
  });
  show();
}
