"""The site's size depends on the compiler, so it is measured on the file that is handed out."""

import shutil

from support import REPOSITORY, WITHOUT_RUST, released, run

MEASURE = """
import { bytesBeforeFirstMove } from "./measures.js";
import { launch } from "./support.js";
const browser = await launch();
console.log(JSON.stringify(await bytesBeforeFirstMove(browser)));
await browser.close();
"""


def test_a_first_visit_loads_at_most_400_kb(tmp_path):
    shutil.unpack_archive(released("-site.zip"), tmp_path)
    folder = REPOSITORY / "tests/browser"
    run("npm", "ci", "--silent", "--no-audit", "--no-fund", cwd=folder)
    measured = run("node", "--input-type=module", text=MEASURE, cwd=folder, env={**WITHOUT_RUST, "SITE": str(tmp_path)})
    assert int(measured.stdout) <= 400_000
