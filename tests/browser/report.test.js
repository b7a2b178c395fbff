// The page that a match writes.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { SIZES, launch, program } from "./support.js";

test("a match's report stands alone, fits a phone, and shows names as text", async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "report-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const names = ["<script>alert(1)</script>", "x".repeat(80), ..."abcdefghij"];
  const engines = names.flatMap((name, level) => ["--engine", `name=${name}`, `option.Skill Level=${level}`]);
  const flags = [
    "--each",
    `cmd=${program("chessquito")}`,
    "--games",
    "2",
    "--accuracy",
    "--html",
    "report.html",
  ];
  execFileSync(program("chessquito-match"), [...engines, ...flags], { cwd: folder });

  const browser = await launch();
  t.after(() => browser.close());
  const page = await browser.newPage({ viewport: SIZES.phone });
  const surprises = [];
  page.on("console", (message) => surprises.push(message.text()));
  page.on("request", (request) => request.url().endsWith("report.html") || surprises.push(request.url()));
  await page.goto(pathToFileURL(join(folder, "report.html")).href);
  assert.deepEqual((await page.locator(".ranking a").allTextContents()).sort(), names.sort());
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), SIZES.phone.width);
  assert.ok((await page.locator(".worst use.white").first().boundingBox()).width > 5, "the pieces are drawn");
  assert.deepEqual(surprises, []);
});
