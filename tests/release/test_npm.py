"""The npm package: in Node, under TypeScript, and in a page that Vite or webpack builds, in Chromium."""

import json
import os
import re
import signal
import urllib.request

import pytest
from support import (
    PATIENCE,
    REPOSITORY,
    VALUES,
    VERSION,
    eventually,
    free_port,
    hosted,
    released,
    run,
    started,
)

TOOLS = ["vite@8.4.6", "typescript@5.9.3", "@types/node@20.19.43", "webpack@5.114.5", "webpack-cli@6.0.1"]
# It runs in Node and in a page alike.
QUESTIONS = """
import { call, engine } from "chessquito";

const values = {};
for (const variant of ["queen", "pawn", "king"]) {
  const { outcome, plies } = await call("analyse", { variant });
  values[variant] = [outcome, plies];
}
const refusal = await call("game", { moves: ["Q@a1", "R@a1"] }).catch((error) => error);
const tasks = new Set();
const onProgress = ({ task }) => tasks.add(task);
const house = await call("analyse", { variant: "king", quiet_limit: 1 }, { onProgress });
const given = await call("game", {}, { signal: AbortSignal.abort("no") }).catch((reason) => reason);

const worker = engine();
const bestMove = new Promise((resolve) => {
  worker.addEventListener("message", ({ data }) => data.startsWith("bestmove") && resolve(data));
});
worker.postMessage("newgame pawn");
worker.postMessage("go depth 20");
const found = {
  values,
  refusal: [refusal instanceof Error, refusal.code, refusal.details.ply],
  house: [house.plies, [...tasks]],
  given,
  line: await bestMove,
};
worker.postMessage("quit");
"""
EXPECTED = {
    "values": VALUES,
    "refusal": [True, "occupied", 2],
    "house": [11, ["solving"]],
    "given": "no",
    "line": "bestmove B@b2",
}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mon jeu é")
    (folder / "package.json").write_text('{"type": "module"}')
    run("npm", "install", "--no-audit", "--no-fund", released(".tgz"), *TOOLS, cwd=folder)
    return folder


def test_node_gets_its_answers_and_then_exits(project):
    (project / "ask.js").write_text(QUESTIONS + "console.log(JSON.stringify(found));")
    assert json.loads(run("node", "ask.js", cwd=project).stdout) == EXPECTED


@pytest.mark.parametrize("page", ["tools/web/npm/README.md", "docs/guis.md"])
def test_the_manuals_example_runs(project, page):
    (code,) = re.findall(r"```js\n(import \{ call.*?)```", (REPOSITORY / page).read_text(), re.DOTALL)
    printed = run("node", "--input-type=module", text=code, cwd=project).stdout
    assert "win 16" in printed and "bestmove B@b2" in printed


def test_a_tool_can_read_the_manifest(project):
    assert run("node", "--print", "require('chessquito/package.json').version", cwd=project).stdout == VERSION + "\n"


@pytest.mark.parametrize(("libraries", "types"), [("es2023,dom", "null"), ("es2023", "node")])
def test_the_types_know_every_route_and_its_answer(project, libraries, types):
    source = (REPOSITORY / "tools/api/call.rs").read_text()
    routes = re.findall(r'^    \("(\w+)", (?:true|false)\),', source, re.MULTILINE)
    assert len(routes) > 10
    (project / "typed.ts").write_text(f"""
import {{ call, engine, type Analysis, type Answers }} from "chessquito";
const routes: (keyof Answers)[] = {json.dumps(routes)};
const analysis: Analysis = await call("analyse", {{ variant: "king" }});
const worker = engine();
worker.postMessage(analysis.bestmove);
worker.addEventListener("message", ({{ data }}) => data.startsWith("bestmove"), {{ once: true }});
worker.onerror = ({{ message }}) => message.length;
worker.onmessage = (event: MessageEvent) => event.data;
// @ts-expect-error
(await call("move")).plies;
// @ts-expect-error
await call("analyze");
""")
    flags = ["--strict", "--noEmit", "--module", "nodenext", "--target", "es2023", "--lib", libraries, "--types", types]
    run("npx", "tsc", *flags, "typed.ts", cwd=project)


def report_of_page(address, posts, profile):
    flags = ["--headless", "--disable-gpu", "--disable-background-networking", f"--user-data-dir={profile}"]
    flags += ["--no-sandbox"] * (os.geteuid() == 0)
    with started("chromium", *flags, "--remote-debugging-port=0", address, start_new_session=True) as browser:
        try:
            return posts.get(timeout=PATIENCE / 3)
        finally:
            os.killpg(browser.pid, signal.SIGTERM)


def test_a_page_that_a_bundler_builds_or_serves_gets_its_answers(project, tmp_path):
    with hosted(project) as (address, posts):
        report = f'fetch("{address}", {{ method: "POST", mode: "no-cors", body: JSON.stringify(found) }});'
        (project / "main.js").write_text(QUESTIONS + report)
        (project / "index.html").write_text('<script type="module" src="main.js"></script>')
        run("npx", "vite", "build", "--base", "./", cwd=project)
        assert report_of_page(address + "dist/", posts, tmp_path / "one") == EXPECTED

        run("npx", "webpack", "./main.js", "--mode", "production", "--output-path", "packed", cwd=project)
        (project / "packed/index.html").write_text('<script src="main.js"></script>')
        assert report_of_page(address + "packed/", posts, tmp_path / "packed") == EXPECTED

        port = free_port()
        with started("node", "node_modules/vite/bin/vite.js", "--host", "127.0.0.1", "--port", port, cwd=project):
            eventually(lambda: urllib.request.urlopen(f"http://127.0.0.1:{port}/"))
            assert report_of_page(f"http://127.0.0.1:{port}/", posts, tmp_path / "other") == EXPECTED
