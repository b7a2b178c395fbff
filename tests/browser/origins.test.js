// A page on another origin, which uses the Worker or the board's routes.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { atEnd } from "./clean-up.js";
import { launch, repositoryFile, startServer, startSite } from "./support.js";
import { visitSite } from "./visits.js";

let browser;
before(async () => {
  browser = await launch();
});
after(() => browser.close());

const visit = (t) =>
  visitSite(t, browser, "manifest.json", { ready: "body", allowed: /CORS|Failed to load/ });

test("the manual's recipe starts the Worker of another origin, which can solve too", async (t) => {
  const [[, page], other] = [await visit(t), await startSite()];
  atEnd(t, other.stop);
  other.isShared = true;
  const [, recipe] = repositoryFile("docs/guis.md").match(/```js\n(const script = [^`]*`[^`]*`[^`]*)```/);
  const lines = await page.evaluate(`new Promise((resolve) => {
    const [site, lines] = ["${other.address.slice(0, -1)}", []];
    ${recipe}
    engine.onmessage = ({ data }) => lines.push(data) && data.startsWith("bestmove") && resolve(lines);
    engine.postMessage("newgame king\\nsetoption name QuietLimit value 1\\ngo depth 20");
  })`);
  assert.match(lines.at(-2), /score mate 6/);
});

test("only the origin that is allowed can post JSON to the board, and read a refusal", async (t) => {
  const [[host, allowed], [, stranger]] = [await visit(t), await visit(t)];
  const server = await startServer("0", ["--allow-origin", new URL(host.address).origin]);
  atEnd(t, server.stop);
  const ask = (page, body) =>
    page.evaluate(
      ([url, body]) =>
        fetch(url, { method: "POST", headers: { "Content-Type": "application/json" }, body }).then(
          (response) => response.json(),
          () => "blocked",
        ),
      [`${server.address}api/move`, body],
    );
  assert.deepEqual(await ask(allowed, "{}"), { move: "R@a1" });
  assert.equal((await ask(allowed, "{")).code, "bad-request");
  assert.equal(await ask(stranger, "{}"), "blocked");
});
