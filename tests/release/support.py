import functools
import http.server
import json
import os
import queue
import shutil
import socket
import subprocess
import threading
import time
import tomllib
from contextlib import contextmanager
from pathlib import Path

REPOSITORY = Path(__file__).parents[2]
VERSION = tomllib.loads((REPOSITORY / "Cargo.toml").read_text())["workspace"]["package"]["version"]
VALUES = {"queen": ["win", 20], "pawn": ["win", 22], "king": ["win", 16]}
PATIENCE = 300

FOLDERS = os.environ["PATH"].split(os.pathsep)
WITHOUT_RUST = {
    **os.environ,
    "PATH": os.pathsep.join(folder for folder in FOLDERS if not shutil.which("rustc", path=folder)),
    "CHESSQUITO_CACHE": "",
}


def released(ending):
    (file,) = Path(os.environ["RELEASE"]).glob(f"chessquito-{VERSION}{ending}")
    return file


def unpack(ending, folder):
    """The one folder that an archive of programs has."""
    shutil.unpack_archive(released(ending), folder)
    (inner,) = folder.iterdir()
    return inner


def run(*command, text="", status=0, env=WITHOUT_RUST, **options):
    words = [str(word) for word in command]
    done = subprocess.run(
        words, input=text, capture_output=True, encoding="utf-8", timeout=PATIENCE, check=False, env=env, **options
    )
    assert done.returncode == status, done.stdout + done.stderr
    return done


def values_of(*engine, **options):
    answers = {name: json.loads(run(*engine, "analyse", "--variant", name, "--json", **options).stdout) for name in VALUES}
    return {name: [answer["outcome"], answer["plies"]] for name, answer in answers.items()}


@contextmanager
def started(*command, env=WITHOUT_RUST, **options):
    with subprocess.Popen([str(word) for word in command], env=env, encoding="utf-8", **options) as child:
        try:
            yield child
        finally:
            child.terminate()


def eventually(condition):
    """What the condition gives, once that is true. Until then it may fail to connect."""
    end = time.monotonic() + PATIENCE / 3
    while time.monotonic() < end:
        try:
            if result := condition():
                return result
        except OSError:
            pass
        time.sleep(0.05)
    raise TimeoutError(condition)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def hosted(folder):
    """The address of a folder, and a queue of the JSON that pages post to it."""
    posts = queue.Queue()

    class Handler(http.server.SimpleHTTPRequestHandler):
        def do_POST(self):
            posts.put(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            self.send_response(204)
            self.end_headers()

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/", posts
        finally:
            server.shutdown()
