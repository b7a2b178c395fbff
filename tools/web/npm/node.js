// The package, in Node.

import { connect } from "./client.js";
import { NodeWorker } from "./node-worker.js";

export const { call, engine } = connect((url, name) => new NodeWorker(url, { name }));
