// Adds the command line's engines and file to the page.

import { html } from "../dom.js";
import { enginesMode } from "./engines-mode.js";
import { addFileDialog, showFileIfDue } from "./file.js";

/** @import { Local, Offer } from "./types.js" */

/** @type {(offer: Offer) => Local} */
export function startLocal({ engines, file }) {
  document.head.append(html("link", { rel: "stylesheet", href: "local/local.css" }));
  if (file) addFileDialog(file);
  return {
    engines: engines.map(({ name }) => name),
    enginesMode,
    showFileIfDue(url) {
      if (file) showFileIfDue(url);
    },
  };
}
