// The Worker of `engine()`.

import { startEngine } from "../../site/engine-worker.js";
import { speak } from "../../site/speak.js";

speak(startEngine);
