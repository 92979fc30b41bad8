// The only scripts that the page may start. Its policy lets no other text become an address for one.

const FILES = { worker: "worker.js", offline: "../offline.js", shrink: "tables/shrink.js" };

/** @param {string} name */
function address(name) {
  if (name !== "worker" && name !== "offline" && name !== "shrink") throw new Error(`there is no script ${name}`);
  return new URL(FILES[name], import.meta.url).href;
}

/** @type {{ createScriptURL(name: string): string }} */
const rules = { createScriptURL: address };
/** @type {typeof rules} */
const policy = Reflect.get(globalThis, "trustedTypes")?.createPolicy("deckpress", rules) ?? rules;

/** @param {keyof typeof FILES} name */
export function script(name) {
  return policy.createScriptURL(name);
}
