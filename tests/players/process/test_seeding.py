"""A seed repeats the game of a bot that uses numpy's random numbers."""

from importlib.util import find_spec

import pytest

from tests.outside import replies, write

needs_numpy = pytest.mark.skipif(not find_spec("numpy"), reason="numpy is not installed")


def printed_by(folder, first, body, seed):
    source = f"{first}\ndef where_go_next(view):\n    {body}\n    return 'w'"
    [reply] = replies(write(folder, "my.py", source), seed=seed)
    assert not reply.fault
    return reply.printed.split()


@needs_numpy
@pytest.mark.parametrize(
    ("first", "body"),
    [
        ("import numpy as np; drawn = np.random.rand()", "print(drawn, np.random.default_rng().random())"),
        ("", "from numpy.random.mtrand import rand, RandomState; print(rand(), RandomState().rand())"),
    ],
)
def test_numpy_is_seeded_whenever_it_is_imported(tmp_path, first, body):
    once, again, other = (printed_by(tmp_path, first, body, seed) for seed in "112")
    assert once == again and len({*once, *other}) == 4


@needs_numpy
def test_a_bots_own_seed_wins(tmp_path):
    first = "from numpy import random; random.seed(0)"
    assert printed_by(tmp_path, first, "print(round(random.rand(), 4))", "1") == ["0.5488"]


def test_numpy_is_not_imported_for_other_bots(tmp_path):
    assert printed_by(tmp_path, "import sys", "print('numpy' in sys.modules)", "1") == ["False"]
