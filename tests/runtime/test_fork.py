"""The fork pool, in a subprocess: pytest's own threads would prevent forking."""

import subprocess
import sys
import textwrap

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")

PRELUDE = """
import os, signal, threading, time
from rrla.errors import InputError
from rrla.runtime.parallel import map_short_job
from rrla.runtime.timeout import run_with_timeout, start_worker
PARENT = os.getpid()
signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job inherits SIG_IGN

def run_tasks(function, count=8, **options):
    return list(map_short_job(function, [(i,) for i in range(count)], 2, "testing", **options))
"""


def run_program(source):
    program = PRELUDE + textwrap.dedent(source)
    # Reading the output to its end also waits for every process that has inherited the pipe.
    return subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, timeout=60
    )


def test_results_are_ordered_and_come_from_both_processes():
    process = run_program("""
        print("buffered", end=" ")
        results = run_tasks(lambda i: (i, os.getpid(), time.sleep(0.1)), 20)
        print([r[0] for r in results] == list(range(20)), len({r[1] for r in results}))
    """)
    assert process.stdout == "buffered True 2\n", process.stderr


def test_exception_in_child_is_raised_in_parent():
    process = run_program("""
        def fail_in_child(i):
            if os.getpid() != PARENT:
                raise InputError("from the child")
            time.sleep(0.1)
        run_tasks(fail_in_child, 500)
    """)
    assert process.stderr.endswith("InputError: from the child\n")


def test_killed_child_is_reported():
    process = run_program("""
        run_tasks(lambda i: time.sleep(0.1) if os.getpid() == PARENT else os.kill(os.getpid(), 9))
    """)
    assert "ChildProcessError" in process.stderr


@pytest.mark.parametrize("name", ["SIGINT", "SIGKILL"])
def test_no_process_outlives_parent(name):
    process = run_program(f"""
        def stop_parent(i):
            time.sleep(0.2)
            if os.getpid() == PARENT:
                os.kill(PARENT, signal.{name})
        run_tasks(stop_parent, 1000, initializer=start_worker)
    """)
    assert process.returncode < 0


def test_each_fork_has_its_own_timeout_worker():
    process = run_program("""
        run_with_timeout(30, abs, 1)
        def time_out_then_succeed(i):
            try:
                run_with_timeout(0.1, time.sleep, 30)
            except TimeoutError:
                return run_with_timeout(30, os.getppid) == os.getpid()
        print(run_tasks(time_out_then_succeed, 4, initializer=start_worker))
    """)
    assert process.stdout == "[True, True, True, True]\n", process.stderr


def test_threaded_process_does_not_fork():
    process = run_program("""
        threading.Thread(target=time.sleep, args=(30,), daemon=True).start()
        print(set(map_short_job(os.getpid, [()] * 50, None, "testing")) == {PARENT})
    """)
    assert process.stdout == "True\n", process.stderr


def test_unexpected_exception_keeps_its_type_and_the_traceback_of_the_child():
    process = run_program("""
        def divide_in_child(i):
            time.sleep(0.1)
            return 1 / (os.getpid() == PARENT)
        try:
            run_tasks(divide_in_child, 500)
        except ZeroDivisionError as error:
            print(*error.__notes__)
    """)
    assert "in divide_in_child" in process.stdout, process.stderr


def test_timeout_worker_does_not_keep_the_pipes_of_the_caller_open():
    process = run_program("""
        reader, writer = os.pipe()
        os.set_blocking(reader, False)
        run_with_timeout(30, abs, 1)
        os.close(writer)
        print(os.read(reader, 1))
    """)
    assert process.stdout == "b''\n", process.stderr
