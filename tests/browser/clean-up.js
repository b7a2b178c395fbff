// Cleans up after a test in the reverse order of its setting up. `t.after` keeps the order, so a host would stop
// under a page that is still open, and the page would report its failed requests.
const stepsOf = new WeakMap();

/** A step that fails keeps no other from running. */
async function unwind(steps) {
  try {
    await steps.pop()();
  } finally {
    if (steps.length > 0) await unwind(steps);
  }
}

export function atEnd(t, step) {
  if (!stepsOf.has(t)) {
    stepsOf.set(t, []);
    t.after(() => unwind(stepsOf.get(t)));
  }
  stepsOf.get(t).push(step);
}
