// The page's own language, which is not the deck's. Each view keeps its words beside it, in both.

const KEY = "deckpress.language";

/** @returns {"en" | "es"} */
function chosen() {
  const wishes = [remembered(KEY) ?? "", ...navigator.languages].map((code) => code.slice(0, 2));
  return wishes.find((code) => code === "en" || code === "es") ?? "en";
}

/**
 * A browser may refuse all storage, and the page then forgets its choices.
 * @param {string} key
 */
export function remembered(key) {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

/**
 * Tells whether it could.
 * @param {string} key
 * @param {string} value
 */
export function remember(key, value) {
  try {
    localStorage.setItem(key, value);
    return true;
  } catch {
    return false;
  }
}

export const language = chosen();
document.documentElement.lang = language;

// The HTML has its Spanish beside its English: `data-es` for a text, `data-es-NAME` for an attribute.
for (const element of language === "es" ? document.body.querySelectorAll("*") : []) {
  for (const { name, value } of [...element.attributes]) {
    if (name === "data-es") element.textContent = value;
    else if (name.startsWith("data-es-")) element.setAttribute(name.slice("data-es-".length), value);
  }
}

/**
 * The type checker sees to it that Spanish has all that English has.
 * @template T
 * @param {{ en: T, es: NoInfer<T> }} both
 */
export function words(both) {
  return both[language];
}

/**
 * @param {number} count
 * @param {string} one
 * @param {string} many
 */
export function plural(count, one, many) {
  return `${count.toLocaleString(language)} ${count === 1 ? one : many}`;
}

/**
 * @param {number} copies
 * @param {number} different
 */
export function cardCount(copies, different) {
  const [card, cards, one, many] = words({ en: ["card", "cards", "different", "different"], es: ["carta", "cartas", "distinta", "distintas"] });
  return `${plural(copies, card, cards)}${different === copies ? "" : `, ${plural(different, one, many)}`}`;
}

/** @param {"en" | "es"} code */
export function keepLanguage(code) {
  return remember(KEY, code);
}
