// The page as the web site serves it: the preview's views, and those that change a deck.

import { start } from "../shell.js";
import { engine, line } from "./engine.js";
import * as work from "./work.js";

line.start();
start(engine);
work.begin({ files: [["deck.toml", new Blob(['format = 1\nextends = "rpsls"\n'])]] });
