// The page's side of the service worker, ../offline.js. Without one, as on a host with no HTTPS, the site
// only needs the network.

import { untilDone } from "./download.js";

/** @type {ServiceWorkerContainer | undefined} */
const container = navigator.serviceWorker;

/** A browser does not try a failed install again before the next visit. */
export const keepPageOffline = untilDone(async () => {
  const script = new URL("../offline.js", import.meta.url);
  // Asking again would bring back a worker that has just removed itself, since its site is gone.
  if (!container || container.controller?.scriptURL === script.href) return;
  const registration = await container.register(script);
  if (!registration.installing && !registration.active) await registration.update();
  const worker = registration.installing;
  if (worker) await new Promise((resume) => worker.addEventListener("statechange", resume));
  if (worker?.state === "redundant") throw new Error("the offline copy is not whole");
});

export const keepSolverOffline = untilDone(async () => {
  if (!container) return;
  const { active } = await container.ready;
  const { port1, port2 } = new MessageChannel();
  active?.postMessage("prefetch", [port2]);
  const isWhole = await new Promise((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
  });
  if (!isWhole) throw new Error("the offline copy is not whole");
});
