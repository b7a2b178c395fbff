"""The static site in WebKit, the engine of Safari, through WebDriver."""

import json
import os
import shutil
import signal
import urllib.request
from contextlib import contextmanager

from support import VALUES, eventually, free_port, hosted, released, run, started, unpack

PIECES = {"Q": "queen", "R": "rook", "N": "knight", "B": "bishop", "P": "pawn", "K": "king"}


@contextmanager
def webkit():
    """Gives a function that sends a command of WebDriver's."""
    port = free_port()

    def post(path, body, method="POST"):
        request = urllib.request.Request(f"http://127.0.0.1:{port}/{path}", json.dumps(body).encode(), method=method)
        return json.load(urllib.request.urlopen(request, timeout=100))["value"]

    with started("xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--port={port}", start_new_session=True) as driver:
        try:
            session = "session/" + eventually(lambda: post("session", {"capabilities": {}}))["sessionId"]
            yield lambda path, **body: post(f"{session}/{path}", body)
        finally:
            os.killpg(driver.pid, signal.SIGTERM)


def test_a_whole_game_against_the_robot_and_the_three_values(tmp_path):
    shutil.unpack_archive(released("-site.zip"), tmp_path / "site")
    (tmp_path / "programs").mkdir()
    engine = unpack("-x86_64-linux.tar.gz", tmp_path / "programs") / "chessquito"
    with hosted(tmp_path / "site") as (address, _), webkit() as send:

        def value(script):
            return send("execute/sync", script=f"return {script}", args=[])

        def find(selector):
            return eventually(lambda: send("elements", using="css selector", value=selector))[0].popitem()[1]

        def moves():
            return (value("new URLSearchParams(location.hash.slice(1)).get('moves')") or "").replace(",", " ").split()

        send("url", url=f"{address}#variant=queen&level=20&side=black&seed=1")
        while find(".movable, #again") and not value("document.getElementById('again') !== null"):
            before = moves()
            move = json.loads(run(engine, "analyse", "--brief", "--json", "--moves", " ".join(before)).stdout)["bestmove"]
            start = f".tray.active [aria-label*={PIECES[move[0]]}]" if "@" in move else f"[data-square={move[:2]}]"
            for selector in [start, f"#board [data-square={move[2:]}]"]:
                send(f"element/{find(selector)}/click")
            eventually(lambda before=before: len(moves()) > len(before))
        assert len(moves()) == 20 and "White wins!" in value("document.getElementById('status').textContent")
        find(".bars")

        for variant, (_, plies) in VALUES.items():
            send("url", url=f"{address}#variant={variant}&setup={variant},white,5,hand")
            eventually(lambda plies=plies: f"White wins in {plies} moves" in value("document.body.textContent"))
