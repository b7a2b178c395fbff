// ChessQuito as a Worker: new Worker("chessquito.js"). It takes the lines of protocol.md, and sends a line a message.

/** @type {unknown[]} */
const early = [];
onmessage = ({ data }) => early.push(data);

import(`./${FOLDER}/speaker.js`)
  .then(({ hear }) => {
    onmessage = ({ data }) => hear([data]);
    hear(early);
  })
  .catch((error) => {
    postMessage(`info string error: the engine cannot start: ${error.message}`);
    reportError(error);
  });
