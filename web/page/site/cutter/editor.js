// One page, large, with cuts that can be dragged, nudged and typed. Nothing counts until it is done.

import { make } from "../../dom.js";
import { words } from "../../language.js";
import { button } from "../notices.js";
import * as grid from "./grid.js";
import { loupes } from "./loupe.js";
import { choice, field, list, named, place } from "./parts.js";
import * as survey from "./survey.js";

/**
 * @import { Cut, Grid } from "./grid.js"
 * @import { Job, Page } from "./survey.js"
 */

const say = words({
  en: {
    title: "Cuts on page",
    cut: "Cut",
    change: "Change",
    modes: ["All the cuts", "One cut"],
    help: "Drag a cut to move it, or a handle to resize it.",
    keys: " Arrow keys move it by 0.1 mm, or by 1 mm with Shift.",
    corners: "The four corners, close up",
    measures: { columns: "Columns", rows: "Rows", width: "Card width", height: "Card height", left: "From the left", top: "From the top", across: "Gap across", down: "Gap down" },
    centre: "Centre",
    fill: "Fill the page",
    add: "Add a cut",
    remove: "Remove",
    undo: "Undo",
    where: "Use these cuts on",
    scopes: ["This page only", "Pages that are cut alike", "All pages of this size"],
    unsound: "Every cut must lie on the page, and be at least 5 mm wide and high.",
    cancel: "Cancel",
    done: "Done",
  },
  es: {
    title: "Cortes de la página",
    cut: "Corte",
    change: "Cambiar",
    modes: ["Todos los cortes", "Un corte"],
    help: "Arrastra un corte para moverlo, o un tirador para cambiar su tamaño.",
    keys: " Las flechas lo mueven 0,1 mm, o 1 mm con Mayús.",
    corners: "Las cuatro esquinas, de cerca",
    measures: { columns: "Columnas", rows: "Filas", width: "Ancho de carta", height: "Alto de carta", left: "Izquierda", top: "Arriba", across: "Hueco lateral", down: "Hueco vertical" },
    centre: "Centrar",
    fill: "Llenar la página",
    add: "Añadir un corte",
    remove: "Quitar",
    undo: "Deshacer",
    where: "Usar estos cortes en",
    scopes: ["Solo esta página", "Las páginas con los mismos cortes", "Todas las páginas de este tamaño"],
    unsound: "Cada corte debe quedar dentro de la página y medir al menos 5 mm de ancho y de alto.",
    cancel: "Cancelar",
    done: "Listo",
  },
});

/** The page comes small and soon, and then sharp enough for the close-ups. */
const PIXELS = [720, 2800];
/** A click that wobbles by fewer pixels moves nothing. */
const WOBBLE = 3;
/** @type {Record<string, number[] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * The pages that each scope stands for.
 * @param {Page} page
 * @param {Page[]} all
 */
function scopes(page, all) {
  const sized = all.filter((other) => other === page || (other.role !== "left-out" && grid.isSameSize(other, page)));
  /** @param {Page} other */
  const isAlike = (other) => other.role !== "other" && other.cuts.every((cut) => page.cuts.some((own) => grid.isSameCut(own, cut)));
  return [[page], sized.filter((other) => other === page || isAlike(other)), sized].map((pages) => pages.map((it) => it.number));
}

/**
 * @param {Job} job
 * @param {Page} page
 * @param {Page[]} all
 * @param {(pages: number[], cuts: Cut[]) => Promise<boolean>} commit
 */
export function edit(job, page, all, commit) {
  const model = all.find((other) => other.role === "fronts" && grid.isSameSize(other, page));
  let cuts = page.cuts.length ? page.cuts : (model?.cuts ?? grid.firstGuess(page));
  let [chosen, isOne, gesture] = [0, false, ""];
  /** @type {Cut[][]} */
  const past = [];
  const whole = { left: 0, top: 0, width: page.width, height: page.height };
  const box = () => (isOne ? cuts[chosen] : grid.around(cuts));

  /**
   * @param {Cut[]} next
   * @param {string} [by] steps of one gesture are undone as one
   */
  function become(next, by = "") {
    if (!by || by !== gesture) past.push(cuts);
    [cuts, gesture] = [next, by];
    show();
  }

  /** @param {Cut} to */
  const movedTo = (to, from = box(), were = cuts) => were.map((cut, at) => (!isOne || at === chosen ? grid.carried(cut, from, to) : cut));

  /**
   * @param {keyof Grid} name
   * @param {number} value
   */
  function typed(name, value) {
    if (isOne || name === "left" || name === "top") return movedTo({ ...box(), [name]: value });
    const wanted = { ...grid.gridOf(cuts), [name]: value };
    if (wanted.columns * wanted.rows > grid.MOST_CUTS) return cuts;
    const laid = grid.cutsOf(wanted);
    // More cards than fit at this size share the room that the others had.
    const overflows = (name === "columns" || name === "rows") && !laid.every((cut) => grid.isSound(cut, page));
    return overflows ? grid.divided(box(), wanted) : laid;
  }

  function add() {
    const { left, top, width, height } = cuts[chosen];
    const places = grid.cutsOf(grid.gridOf(cuts)).concat([[width, 0], [0, height]].map(([x, y]) => ({ left: left + x, top: top + y, width, height })));
    const free = places.find((it) => grid.isSound(it, page) && !cuts.some((cut) => grid.isSameCut(cut, it)));
    chosen = cuts.length;
    become([...cuts, free ?? { left: (page.width - width) / 2 + 3, top: (page.height - height) / 2 + 3, width, height }]);
    focusCut();
  }

  function remove() {
    if (cuts.length > 1) become(cuts.filter((_, at) => at !== chosen));
    focusCut();
  }

  function undo() {
    [cuts, gesture] = [past.pop() ?? cuts, ""];
    show();
  }

  const image = Object.assign(make("img", ""), { alt: "", draggable: false, onload: () => show() });
  const outlines = make("div", "");
  const handles = [0, 1, 2, 3].map(() => make("i", ""));
  const frame = make("div", "cut-frame", ...handles);
  const sheet = make("div", "cut-paper", image, outlines, frame);
  sheet.style.setProperty("--shape", `${page.width / page.height}`);
  const closeUp = loupes();
  const inputs = /** @type {[keyof Grid, string][]} */ (Object.entries(say.measures)).map(([name, label]) => {
    const isCount = name === "columns" || name === "rows";
    const input = Object.assign(make("input", ""), { type: "number", id: `cut-${name}`, step: isCount ? "1" : "any" });
    const isUsable = (/** @type {number} */ value) => (isCount ? Number.isInteger(value) && value > 0 : name === "width" || name === "height" ? value >= grid.LEAST_SIDE : Number.isFinite(value));
    // Each digit is tried on the cuts as they were, so that a number half typed leaves no trace.
    input.oninput = () => {
      if (!isUsable(input.valueAsNumber)) return;
      if (gesture === input.id) cuts = past[past.length - 1];
      become(typed(name, input.valueAsNumber), input.id);
    };
    input.onchange = () => [(gesture = ""), show()];
    return { name, input, label: field(isCount ? label : `${label} (mm)`, input) };
  });
  const centred = () => movedTo({ ...box(), left: (page.width - box().width) / 2, top: (page.height - box().height) / 2 });
  const forAll = [button("", say.centre, () => become(centred())), named("cut-fill", button("", say.fill, () => become(grid.divided(whole, { ...grid.gridOf(cuts), across: 0, down: 0 }))))];
  const [adder, remover, undoer] = [button("", say.add, add), button("", say.remove, remove), button("", say.undo, undo)];
  const reach = scopes(page, all);
  const options = reach.map((pages, at) => [`${at}`, at ? `${say.scopes[at]} (${pages.length})` : say.scopes[at]]);
  const scope = list("cut-scope", options.filter((_, at) => !at || reach[at].length > reach[at - 1].length), "0", () => {});
  const warning = Object.assign(make("p", "notice error", say.unsound), { role: "alert" });
  const done = button("primary", say.done, async () => {
    const pages = reach[Number(scope.value)];
    const isAsItWas = cuts === page.cuts && pages.length === 1 && (page.role === "fronts" || page.role === "backs");
    if (isAsItWas || (await commit(pages, grid.inReadingOrder(cuts)))) dialog.close();
  });

  const focusCut = () => /** @type {HTMLElement} */ (outlines.children[chosen]).focus({ preventScroll: true });

  function show() {
    chosen = Math.min(chosen, cuts.length - 1);
    while (outlines.children.length > cuts.length) outlines.lastChild?.remove();
    for (const [at, cut] of cuts.entries()) {
      const outline = /** @type {HTMLElement} */ (outlines.children[at] ?? outlines.appendChild(make("button", "cut-line")));
      Object.assign(place(outline, cut, page), { ariaLabel: `${say.cut} ${at + 1}`, ariaPressed: `${at === chosen}`, onfocus: () => [([chosen, gesture] = [at, ""]), show()] });
      // One stop is enough while all move together.
      outline.tabIndex = isOne || at === chosen ? 0 : -1;
      outline.classList.toggle("unsound", !grid.isSound(cut, page));
    }
    place(frame, box(), page);
    closeUp.draw(image, page, cuts[chosen]);
    /** @type {Partial<Grid>} */
    const measures = isOne ? cuts[chosen] : grid.gridOf(cuts);
    for (const { name, input, label } of inputs) {
      label.hidden = !(name in measures);
      if (document.activeElement !== input || gesture !== input.id) input.value = `${grid.rounded(measures[name] ?? 0)}`;
    }
    for (const it of forAll) it.hidden = isOne;
    adder.hidden = remover.hidden = !isOne;
    [adder.disabled, remover.disabled] = [cuts.length >= grid.MOST_CUTS, cuts.length < 2];
    undoer.ariaDisabled = `${!past.length}`;
    warning.hidden = cuts.every((cut) => grid.isSound(cut, page));
    done.disabled = !warning.hidden;
  }

  sheet.onpointerdown = (down) => {
    const target = /** @type {HTMLElement} */ (down.target);
    const corner = handles.indexOf(target);
    if (down.button || (corner < 0 && target.parentNode !== outlines)) return;
    if (corner < 0) target.focus({ preventScroll: true });
    const [from, were, perPixel] = [box(), cuts, page.width / sheet.getBoundingClientRect().width];
    target.setPointerCapture(down.pointerId);
    target.onpointermove = ({ clientX, clientY }) => {
      const by = [clientX - down.clientX, clientY - down.clientY];
      if (cuts === were && Math.hypot(...by) < WOBBLE) return;
      const to = grid.dragged(from, by.map((pixels) => pixels * perPixel), corner < 0 ? undefined : corner);
      become(movedTo(to, from, were), `drag ${down.timeStamp}`);
    };
    target.onlostpointercapture = () => (target.onpointermove = null);
  };

  const title = `${say.title} ${page.number}`;
  const side = make(
    "div",
    "cut-side",
    make("h2", "", title),
    choice("cut-mode", say.change, say.modes, 0, (mode) => [([isOne, gesture] = [mode === 1, ""]), show()]),
    Object.assign(closeUp.element, { role: "img", ariaLabel: say.corners }),
    make("p", "hint", say.help, make("span", "for-mouse", say.keys)),
    make("div", "cut-measures", ...inputs.map((it) => it.label)),
    make("div", "buttons", ...forAll, named("cut-add", adder), remover, undoer),
  );
  const ends = make("div", "buttons", button("", say.cancel, () => dialog.close()), named("cut-done", done));
  const foot = make("div", "cut-foot", warning, ...(scope.length > 1 ? [field(say.where, scope)] : []), ends);
  /** @type {HTMLDialogElement} */
  const dialog = Object.assign(make("dialog", "", make("div", "cut-stage", sheet), side, foot), { id: "cut-editor", ariaLabel: title });

  dialog.onkeydown = (event) => {
    const [isOnCut, arrow] = [outlines.contains(document.activeElement), ARROWS[event.key]];
    if (event.key.toLowerCase() === "z" && (event.ctrlKey || event.metaKey)) undo();
    else if (isOnCut && arrow) become(movedTo(grid.dragged(box(), arrow.map((way) => way * (event.shiftKey ? 1 : 0.1)))), "arrows");
    else if (isOnCut && isOne && ["Delete", "Backspace"].includes(event.key)) remove();
    else return;
    event.preventDefault();
  };
  dialog.onclose = () => {
    dialog.remove();
    URL.revokeObjectURL(image.src);
    document.getElementById(`cut-page-${page.number}`)?.focus();
  };

  async function draw() {
    for (const pixels of PIXELS) {
      if (!dialog.open) return;
      const drawn = await survey.picture(job, page.number, pixels);
      URL.revokeObjectURL(image.src);
      if (dialog.open) image.src = URL.createObjectURL(drawn);
    }
  }

  document.body.append(dialog);
  show();
  dialog.showModal();
  focusCut();
  // The cuts can be typed without the picture, and a fault in the page is told when it is cut.
  draw().catch(() => {});
}
