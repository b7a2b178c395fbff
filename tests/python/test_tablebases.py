"""The tablebases that a busy process makes by itself."""

import sys

import pytest
from chessquito import set_table_memory
from support import python

BUSY = """
import os
import chessquito as q

def threads():
    return len(os.listdir("/proc/self/task"))

def megabytes():
    return int(open("/proc/self/statm").read().split()[0]) * os.sysconf("SC_PAGE_SIZE") // 10**6

def answers():
    engine = q.Engine()
    return [engine.analyse(board) for board in boards]

boards = q.random_positions("king", plies=7, count=3000, seed=1)
q.set_table_memory(0)
expected = answers()
q.set_table_memory(200)
print(answers() == expected, threads())
if os.fork() == 0:
    os._exit(answers() != expected)
print(os.wait()[1])
held = megabytes()
q.set_table_memory(0)
print(held - megabytes() > 10)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_they_change_no_answer_leave_no_thread_and_can_be_dropped():
    assert python(BUSY).stdout.split() == ["True", "1", "0", "True"]


def test_a_bad_limit_is_refused():
    with pytest.raises(ValueError, match="megabytes must be from 0"):
        set_table_memory(-1)
    with pytest.raises(TypeError):
        set_table_memory("lots")
