// ChessQuito as a Worker: new Worker("chessquito.js"). It takes the lines of protocol.md, and sends a line a
// message.

/** @type {unknown[]} */
const earlyMessages = [];
onmessage = ({ data }) => earlyMessages.push(data);

import(`./${FOLDER}/engine-worker.js`)
  .then(({ receive }) => {
    onmessage = ({ data }) => receive([data]);
    receive(earlyMessages);
  })
  .catch((error) => {
    postMessage(`info string error: the engine cannot start: ${error.message}`);
    reportError(error);
  });
