// The page as `preview` serves it. The web site starts it from `site/main.js` instead.

import { start } from "./shell.js";

start({
  ask: (path, query, signal) => fetch(`${path}?${new URLSearchParams(query)}`, { signal }),
  source: async (address) => address,
});
