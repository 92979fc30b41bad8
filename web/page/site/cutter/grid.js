// The geometry of cuts, in millimetres from the top left of the page.

/**
 * @typedef {{ left: number, top: number, width: number, height: number }} Cut
 * @typedef {{ width: number, height: number }} Size
 * @typedef {Cut & { columns: number, rows: number, across: number, down: number }} Grid its first card, and the gaps
 */

/** As the engine's limits. */
export const LEAST_SIDE = 5;
export const MOST_CUTS = 500;
const OVERHANG = 0.99;

/** @param {number} length */
export const rounded = (length) => Math.round(length * 100) / 100;

/**
 * @param {Cut[]} cuts
 * @returns {Cut}
 */
export function around(cuts) {
  const [left, top] = [Math.min(...cuts.map((it) => it.left)), Math.min(...cuts.map((it) => it.top))];
  const [right, bottom] = [Math.max(...cuts.map((it) => it.left + it.width)), Math.max(...cuts.map((it) => it.top + it.height))];
  return { left, top, width: right - left, height: bottom - top };
}

/**
 * How many lines of cards there are, and the gap between them.
 * @param {number[]} starts
 * @param {number} side
 */
function lines(starts, side) {
  const apart = [...starts].sort((a, b) => a - b).filter((start, at, all) => !at || start - all[at - 1] > side / 2);
  const span = apart[apart.length - 1] - apart[0];
  return [apart.length, apart.length > 1 ? span / (apart.length - 1) - side : 0];
}

/**
 * @param {Cut[]} cuts
 * @returns {Grid}
 */
export function gridOf(cuts) {
  const [{ left, top }, { width, height }] = [around(cuts), cuts[0]];
  const [columns, across] = lines(cuts.map((it) => it.left), width);
  const [rows, down] = lines(cuts.map((it) => it.top), height);
  return { left, top, width, height, columns, rows, across, down };
}

/**
 * @param {Grid} grid
 * @returns {Cut[]}
 */
export function cutsOf({ left, top, width, height, columns, rows, across, down }) {
  return Array.from({ length: columns * rows }, (_, at) => ({
    left: left + (at % columns) * (width + across),
    top: top + Math.floor(at / columns) * (height + down),
    width,
    height,
  }));
}

/**
 * So many cards, in a box.
 * @param {Cut} box
 * @param {Pick<Grid, "columns" | "rows" | "across" | "down">} grid
 */
export function divided({ left, top, width, height }, { columns, rows, across, down }) {
  const size = { width: (width + across) / columns - across, height: (height + down) / rows - down };
  return cutsOf({ left, top, ...size, columns, rows, across, down });
}

/**
 * Something to start from, on a page with no cuts: as many poker cards as fit.
 * @param {Size} page
 */
export function firstGuess(page) {
  const [width, height] = [Math.min(63.5, page.width), Math.min(88.9, page.height)];
  const [columns, rows] = [page.width / width, page.height / height].map((count) => Math.min(Math.floor(count), 20));
  const [left, top] = [(page.width - columns * width) / 2, (page.height - rows * height) / 2];
  return cutsOf({ left, top, width, height, columns, rows, across: 0, down: 0 });
}

/**
 * Moves and stretches a cut as its box was.
 * @param {Cut} cut
 * @param {Cut} from
 * @param {Cut} to
 * @returns {Cut}
 */
export function carried(cut, from, to) {
  const [x, y] = [to.width / from.width, to.height / from.height];
  const [left, top] = [to.left + (cut.left - from.left) * x, to.top + (cut.top - from.top) * y];
  return { left, top, width: cut.width * x, height: cut.height * y };
}

/**
 * A box with one corner dragged, or with no corner the whole of it.
 * @param {Cut} box
 * @param {number[]} by
 * @param {number} [corner] from 0, in reading order
 * @returns {Cut}
 */
export function dragged(box, [x, y], corner) {
  if (corner === undefined) return { ...box, left: box.left + x, top: box.top + y };
  /** @type {(start: number, side: number, by: number, isFar: boolean) => number[]} */
  const along = (start, side, by, isFar) => {
    const now = Math.max(LEAST_SIDE, isFar ? side + by : side - by);
    return [isFar ? start : start + side - now, now];
  };
  const [[left, width], [top, height]] = [along(box.left, box.width, x, corner % 2 === 1), along(box.top, box.height, y, corner > 1)];
  return { left, top, width, height };
}

/**
 * @param {Cut} cut
 * @param {Size} page
 */
export function isSound({ left, top, width, height }, page) {
  const overhang = Math.max(-left, -top, left + width - page.width, top + height - page.height);
  return overhang <= OVERHANG && Math.min(width, height) >= LEAST_SIDE;
}

/**
 * @param {Size} one
 * @param {Size} other
 */
export function isSameSize(one, other) {
  return Math.abs(one.width - other.width) < 0.5 && Math.abs(one.height - other.height) < 0.5;
}

/**
 * @param {Cut} one
 * @param {Cut} other
 */
export function isSameCut(one, other) {
  return isSameSize(one, other) && Math.hypot(one.left - other.left, one.top - other.top) < 0.5;
}

/**
 * The engine pairs backs and orders cards by this.
 * @param {Cut[]} cuts
 */
export function inReadingOrder(cuts) {
  return [...cuts].sort((a, b) => (Math.abs(a.top - b.top) > a.height / 2 ? a.top - b.top : a.left - b.left));
}
