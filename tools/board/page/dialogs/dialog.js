// What all the dialogs share.

import { all, dialog } from "../dom.js";
import { createScope } from "../scope.js";

const scope = createScope();

export const closeDialogs = () => all("dialog").forEach(({ id }) => dialog(id).close());

/**
 * Shows one in place of any other. Its signal aborts when it closes.
 * @type {(id: string) => AbortSignal}
 */
export function showDialog(id) {
  closeDialogs();
  const element = dialog(id);
  const signal = scope.renew();
  // The event comes late, when another dialog may be open.
  element.onclose = () => {
    if (all("dialog[open]").length === 0) scope.renew();
  };
  element.showModal();
  return signal;
}
