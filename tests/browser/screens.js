// What is wrong with a screen: its layout, and what axe finds.
import axe from "axe-core";

/** Runs in the page. */
function faultsOfLayout() {
  const root = document.querySelector("dialog[open]") ?? document;
  const boxes = (selector) =>
    [...root.querySelectorAll(selector)]
      .filter((element) => element.checkVisibility({ visibilityProperty: true }))
      .map((element) => ({
        element,
        name: element.id || element.ariaLabel || element.textContent,
        box: element.getBoundingClientRect(),
      }));
  return [
    ...boxes("nav button, #table .cell, #state, #actions button, footer button, .close")
      .filter(({ box }) => box.x < 0 || box.y < 0 || box.right > innerWidth || box.bottom > innerHeight)
      .map(({ name }) => `${name} is out of view`),
    // The smallest phones scroll to the end of a card, and a problem pushes the next card down.
    ...boxes("#problem, #lesson")
      .slice(0, 1)
      .filter(({ box }) => (innerWidth < 350 ? box.top + 60 : box.bottom) > innerHeight)
      .map(({ name }) => `${name} is out of view`),
    ...boxes("button:enabled, summary, .tile")
      .filter(({ box }) => Math.min(box.width, box.height) < 43.9)
      .map(({ name }) => `${name} is small`),
    ...boxes("#status p, #actions button span, footer span")
      .filter(({ element, box }) => {
        const outer = element.parentElement.getBoundingClientRect();
        return box.width > outer.width || box.height > outer.height;
      })
      .map(({ name }) => `${name} overflows`),
    ...boxes("#actions button span, #status p")
      .filter(({ element }) => parseFloat(getComputedStyle(element).fontSize) < 12)
      .map(({ name }) => `${name} is in small print`),
    ...boxes("button:enabled")
      .filter(({ box }) => document.elementFromPoint(box.x + 22, box.y + 22)?.closest("#problem p"))
      .map(({ name }) => `${name} is covered`),
    ...(document.documentElement.scrollWidth > innerWidth ? ["the page scrolls sideways"] : []),
  ];
}

/** Each fault starts with `name`. */
export async function faultsOfScreen(page, name) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  const layout = await page.evaluate(faultsOfLayout);
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  const faults = [...layout, ...serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)];
  return faults.map((fault) => `${name}: ${fault}`);
}
