// What all the dialogs share.

import { all, dialog } from "../dom.js";
import { addSpareEntry } from "../first-entry.js";
import { createScope } from "../scope.js";

const scope = createScope();

export const hasOpenDialog = () => all("dialog[open]").length > 0;

export const closeDialogs = () => all("dialog").forEach(({ id }) => dialog(id).close());

/**
 * Shows one in place of any other. Its signal aborts when it closes.
 * @type {(id: string, options?: {hasOwnEntry?: boolean}) => AbortSignal}
 */
export function showDialog(id, { hasOwnEntry } = {}) {
  closeDialogs();
  if (!hasOwnEntry) addSpareEntry();
  const element = dialog(id);
  const signal = scope.renew();
  // The event comes late, when another dialog may be open.
  element.onclose = () => {
    if (!hasOpenDialog()) scope.renew();
  };
  element.showModal();
  return signal;
}
