// The package, in a browser.

import { newWorker } from "../site/download.js";
import { connect } from "./client.js";

export const { call, engine } = connect(newWorker);
