"""Ctrl-C reaches the parent process alone, which then stops the workers."""

import signal

from rrla.runtime.parallel import map_in_parallel


def get_blocked_signals():
    return signal.pthread_sigmask(signal.SIG_BLOCK, ())


def test_workers_block_sigint_and_the_parent_does_not():
    masks = map_in_parallel(signal.pthread_sigmask, [(signal.SIG_BLOCK, ())] * 2, 2, "asking")
    assert [signal.SIGINT in mask for mask in masks] == [True, True]
    assert signal.SIGINT not in get_blocked_signals()
