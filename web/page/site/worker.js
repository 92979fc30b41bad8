// Runs one of the engine's modules, away from the page. `line.js` is the other end.

/**
 * @typedef {{ path: string, query: string, files: [string, Blob][] }} Question
 * @typedef {{ status: number, body: Blob, files: [string, Blob][] } | { crash: string, isLoaded: boolean }} Outcome
 * @typedef {object} Answer
 * @property {() => number} status
 * @property {() => string} kind
 * @property {() => Uint8Array<ArrayBuffer>} take_body
 * @property {() => string | undefined} next_name
 * @property {() => Uint8Array<ArrayBuffer>} take_file
 * @property {() => void} free
 * @typedef {{ give(name: string, bytes: Uint8Array): void, ask(path: string, query: string): Answer }} Door
 */

let isLoaded = false;
/** @type {Promise<Door>} */
const opened = import(`../wasm/${self.name}.js`).then(async (module) => {
  await module.default();
  isLoaded = true;
  return new module.Door();
});
// It is reported with the first question.
opened.catch(() => {});

/**
 * @param {Question} question
 * @returns {Promise<Outcome>}
 */
async function answer({ path, query, files }) {
  const door = await opened;
  for (const [name, contents] of files) door.give(name, new Uint8Array(await contents.arrayBuffer()));
  const given = door.ask(path, query);
  /** @type {[string, Blob][]} */
  const made = [];
  for (let name; (name = given.next_name()) !== undefined; ) made.push([name, new Blob([given.take_file()])]);
  const outcome = { status: given.status(), body: new Blob([given.take_body()], { type: given.kind() }), files: made };
  given.free();
  return outcome;
}

addEventListener("message", async ({ data }) => {
  postMessage(await answer(data).catch((error) => ({ crash: `${error}`, isLoaded })));
});

export {};
