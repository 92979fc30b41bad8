// The page as the web site serves it: the preview's views, and those that change a deck.

import * as shell from "../shell.js";
import * as bar from "./bar.js";
import * as crashes from "./crashes.js";
import * as cutter from "./cutter/index.js";
import { engine, line } from "./engine.js";
import * as home from "./home.js";
import * as keeping from "./keeping.js";
import * as opening from "./opening.js";
import * as restyle from "./restyle/index.js";
import * as tables from "./tables/index.js";
import * as print from "./print.js";
import * as updates from "./updates.js";
import * as work from "./work.js";

const lastView = location.hash.slice(1);

crashes.start();
// The site is fetched for use offline only once nobody waits for the engine.
line.ask("/state", {}).then(updates.start, () => {});
keeping.start();
opening.start();
home.start();
bar.start();
restyle.start();
opening.routes.fonts = restyle.takeFonts;
print.start();

// A view that takes files adds itself here, and its `open` to `opening.routes`.
tables.start();
opening.routes.tables = tables.open;
cutter.start();
opening.routes.cutter = cutter.open;

shell.start(engine);
shell.showView("home");
await keeping.comeBack();
if (work.current && lastView !== "home") {
  shell.showView(document.getElementById(`tab-${lastView}`)?.hidden === false ? lastView : "cards");
}
