// What is wrong with a screen: its layout, and what axe finds.
import axe from "axe-core";

/** Runs in the page. */
function faultsOfLayout(mayScroll) {
  const root = document.querySelector("dialog[open]") ?? document;
  const boxes = (selector) =>
    [...root.querySelectorAll(selector)]
      .filter((element) => element.checkVisibility({ visibilityProperty: true }))
      .map((element) => ({
        element,
        name: element.id || element.ariaLabel || element.textContent,
        box: element.getBoundingClientRect(),
      }));
  const overlap = (one, other) =>
    Math.min(one.right, other.right) - Math.max(one.x, other.x) > 1 &&
    Math.min(one.bottom, other.bottom) - Math.max(one.y, other.y) > 1;
  const textBox = (element) => {
    const range = document.createRange();
    range.selectNodeContents(element);
    return range.getBoundingClientRect();
  };
  return [
    ...boxes("header h1, nav button, #actions button, #steps button, footer button, .chips button")
      .filter(({ element, box }, _, all) =>
        all.some(
          (other) =>
            other.element !== element &&
            other.element.closest(".contents") === element.closest(".contents") &&
            overlap(box, other.box),
        ),
      )
      .map(({ name }) => `${name} overlaps another`),
    ...boxes("#actions button span, footer button span, .tile > span, .chips button, .entry, dialog h2")
      .filter(({ element }) => {
        const [text, outer] = [
          textBox(element),
          element.closest("button, .tile, h2, .card").getBoundingClientRect(),
        ];
        return (
          !element.querySelector("[title]") &&
          (text.x < outer.x - 1 || text.right > outer.right + 1 || text.bottom > outer.bottom + 3)
        );
      })
      .map(({ name }) => `the text of ${name} sticks out`),
    ...boxes("dialog .contents")
      .filter(({ element }) => element.scrollWidth > element.clientWidth)
      .map(() => "the dialog scrolls sideways"),
    ...boxes(
      mayScroll
        ? "nav button, dialog footer button, dialog .close"
        : "nav button, #table .cell, #state, #actions button, footer button, .close",
    )
      .filter(({ box }) => box.x < 0 || box.y < 0 || box.right > innerWidth || box.bottom > innerHeight)
      .map(({ name }) => `${name} is out of view`),
    // The smallest phones scroll to the end of a card, and a problem pushes the next card down.
    ...boxes("#problem, #lesson")
      .slice(0, mayScroll ? 0 : 1)
      .filter(({ box }) => (innerWidth < 350 ? box.top + 60 : box.bottom) > innerHeight)
      .map(({ name }) => `${name} is out of view`),
    ...boxes(`button:enabled${mayScroll ? ":not(.cell)" : ""}, summary, .tile`)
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

/** Each fault starts with `name`. With large text, the page `mayScroll` down to its buttons. */
export async function faultsOfScreen(page, name, { mayScroll = false } = {}) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  const layout = await page.evaluate(faultsOfLayout, mayScroll);
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  const faults = [...layout, ...serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)];
  return faults.map((fault) => `${name}: ${fault}`);
}
