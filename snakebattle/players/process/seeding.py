"""Seeding the random generators that a user's Python bot may use, so that a seed repeats its game."""

import random
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any

_NUMPY_RANDOM = "numpy.random"


class Seeder:
    """Seeds `random` and `numpy.random`, without importing numpy for the bots that do not use it.

    It is an import hook, so it can seed `numpy.random` at whatever moment the bot first imports that.
    """

    def __init__(self) -> None:
        self._seed = ""
        sys.meta_path.insert(0, self)

    def seed(self, seed: str) -> None:
        """Seed the generators for a new game."""
        self._seed = seed
        random.seed(seed)
        if _NUMPY_RANDOM in sys.modules:
            self._seed_numpy(sys.modules[_NUMPY_RANDOM])

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        """Have `numpy.random` seeded as soon as it has loaded. Python calls this for every import."""
        if name != _NUMPY_RANDOM:
            return None
        spec = PathFinder.find_spec(name, path, target)
        if spec and spec.loader:
            load = spec.loader.exec_module

            def load_and_seed(module: ModuleType) -> None:
                load(module)
                self._seed_numpy(module)

            spec.loader.exec_module = load_and_seed  # type: ignore[method-assign]
        return spec

    def _seed_numpy(self, numpy_random: Any) -> None:
        """Seed numpy's global generator, and every generator that is later made without a seed."""
        seeds = random.Random(f"{self._seed}/numpy")
        numpy_random.seed(seeds.getrandbits(32))
        # A generator that is made without a seed, as by `default_rng()`, gets one from this function.
        numpy_random.bit_generator.randbits = seeds.getrandbits
