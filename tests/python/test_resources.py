"""Too little memory, and the cache's lock."""

import fcntl
import os
import subprocess
import sys

import pytest
from support import python

LOCK = "chessquito-cache-1-lock"


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
@pytest.mark.parametrize(("megabytes", "count"), [(20, 50_000_000), (40, 500_000), (90, 1_000_000)])
def test_too_many_positions_raise_memory_error(megabytes, count):
    code = f"""
import resource
import chessquito as q

used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + ({megabytes} << 20), resource.RLIM_INFINITY))
try:
    q.random_positions(plies=9, count={count})
except MemoryError:
    print(len(q.random_positions(plies=9, count=10)))
"""
    assert python(code).stdout == "10\n"


def test_a_wait_for_the_lock_is_told_once(tmp_path):
    code = "import chessquito as q; q.Engine().value(q.Board(quiet_limit=1))"
    environment = {**os.environ, "CHESSQUITO_CACHE": str(tmp_path)}
    with (tmp_path / LOCK).open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        with subprocess.Popen(
            [sys.executable, "-c", code], env=environment, stderr=subprocess.PIPE, text=True
        ) as child:
            line = child.stderr.readline()
            fcntl.flock(lock, fcntl.LOCK_UN)
            assert child.stderr.read() == ""
    assert line.startswith("chessquito: waiting for another solve") and LOCK in line
    assert child.returncode == 0


def test_a_child_forked_during_a_solve_does_not_keep_the_lock(tmp_path):
    code = f"""
import fcntl, multiprocessing, threading, time
import chessquito as q

def is_locked():
    with open({str(tmp_path / LOCK)!r}, "a") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return True
    return False

solve = threading.Thread(target=q.Engine().value, args=[q.Board(quiet_limit=7)])
solve.start()
while solve.is_alive() and not is_locked():
    time.sleep(0.001)
with multiprocessing.get_context("fork").Pool(1):
    print(is_locked())
    solve.join()
    print(is_locked())
"""
    environment = {**os.environ, "CHESSQUITO_CACHE": str(tmp_path)}
    assert python(code, env=environment).stdout.split() == ["True", "False"]
