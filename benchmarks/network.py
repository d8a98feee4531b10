"""How a game over the network feels, through a delaying proxy: python -m benchmarks.network [PART...]

The host is the real program in a pseudo-terminal, and everything stays on 127.0.0.1. Linux only.
"""

import asyncio
import os
import re
import socket
import sys
import tempfile
import threading
from collections import defaultdict
from contextlib import AsyncExitStack, contextmanager, suppress
from itertools import cycle
from pathlib import Path
from queue import SimpleQueue
from random import Random
from statistics import quantiles
from time import monotonic, sleep

from benchmarks.screen import cpu_seconds, megabytes, report
from snakebattle.bots.catalogue import make_bot
from snakebattle.bots.interface import View
from snakebattle.core.geometry import Direction
from snakebattle.games.clock import Phase
from snakebattle.network.guest import connect
from snakebattle.network.invitation import Invitation
from snakebattle.network.protocol import Ready, Update
from snakebattle.storage.replay_reader import read_replay
from tests.network.hosting import joined, until
from tests.terminal import ENTER, Terminal

ENDLESS = ("--target", 1_000_000, "--max-ticks", 0)
OPEN_BOARD = ("--map", "26x20", "--wrap")
TICK_SECONDS = 1 / 8
TIMED_HOST = """
import os, time
from snakebattle.cli.main import main
from snakebattle.games.clock import Phase, RealTimeGame

log, wait_for_tick = open(os.environ["LATENESS_FILE"], "w", buffering=1), RealTimeGame._wait_for_tick

async def timed(game):
    due, is_running = game._last_tick_at + 1 / game.pace, game.phase == Phase.RUNNING
    await wait_for_tick(game)
    if is_running:
        print(time.perf_counter() - due, file=log)

RealTimeGame._wait_for_tick = timed
main()
"""


class Proxy:
    """Passes one connection on to the host, holding each direction back for half the round trip."""

    def __init__(self, invitation, round_trip):
        self.bytes_to_guest = 0
        self._host, self._delay = invitation, round_trip / 2
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.invitation = invitation._replace(port=self._listener.getsockname()[1])
        in_background(self._connect)

    def _connect(self):
        with self._listener:
            guest, _ = self._listener.accept()
        host = socket.create_connection(("127.0.0.1", self._host.port))
        for source, destination in ((guest, host), (host, guest)):
            destination.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            held = SimpleQueue()
            in_background(self._receive, source, held, destination is guest)
            in_background(self._send, held, destination)

    def _receive(self, source, held, is_for_guest):
        while data := source.recv(2**16):
            held.put((monotonic() + self._delay, data))
            if is_for_guest:
                self.bytes_to_guest += len(data)

    def _send(self, held, destination):
        while True:
            due, data = held.get()
            sleep(max(0, due - monotonic()))
            destination.sendall(data)


def in_background(job, *arguments):
    """Run the job in a thread, until it returns or its connection or terminal is closed."""

    def run():
        with suppress(OSError, ValueError, TypeError):
            job(*arguments)

    threading.Thread(target=run, daemon=True).start()


@contextmanager
def host_in_lobby(*arguments, **how):
    """Yield a host's terminal, which is read from then on, and its invitation."""
    with Terminal(
        "host", "--host", "127.0.0.1", "--port", 0, *ENDLESS, *arguments, emulate=False, **how
    ) as host:
        host.expect("snakebattle join")
        host.run_for(0.2)
        invitation = Invitation.parse(re.search(rb"join (127[\w.:/-]+)", host.output)[1].decode())
        in_background(host.run_for, 3600)
        yield host, invitation


def key_to_head():
    """Each game waits for a second person, so that the head's turn is all that a key changes."""

    def time_keys(name, terminal):
        terminal.expect("tick 0")
        terminal.type("w")
        terminal.run_for(1)
        delays = []
        for key in "sw" * 20:
            pressed = monotonic()
            terminal.type(key)
            assert terminal.read(1)
            delays.append(monotonic() - pressed)
            terminal.run_for(0.1)
        report(f"key to head, {name}", delays)

    with Terminal("play", "human", emulate=False) as local:
        time_keys("local game", local)
    for round_trip in (0.04, 0.4):
        with (
            host_in_lobby() as (host, invitation),
            Terminal("join", Proxy(invitation, round_trip).invitation, emulate=False) as guest,
        ):
            guest.expect("You have a seat")
            host.type(ENTER)
            time_keys(f"round trip of {1000 * round_trip:.0f} ms", guest)


def turns(seconds=80):
    """A guest in a real terminal presses one key, or two at once, at a random moment between two ticks."""
    random, presses, seen_at = Random(1), [], {}

    def watch(seconds, until_tick=None):
        end = monotonic() + seconds
        while monotonic() < end and until_tick not in seen_at:
            for tick in re.findall(rb"tick (\d+)", guest.read(end - monotonic())):
                seen_at.setdefault(int(tick), monotonic())

    with (
        tempfile.TemporaryDirectory() as home,
        host_in_lobby(*OPEN_BOARD, SNAKEBATTLE_HOME=home) as (host, invitation),
        Terminal("join", Proxy(invitation, 0.04).invitation, emulate=False) as guest,
    ):
        guest.expect("You have a seat")
        host.type(ENTER)
        watch(30, until_tick=0)
        bursts, end = cycle(["w", "a", "s", "a", "wa", "sa"]), monotonic() + seconds
        while monotonic() < end:
            host.type("d")  # this starts a round, and otherwise changes nothing
            watch(random.uniform(0, TICK_SECONDS - 0.04))
            tick, keys = max(seen_at), next(bursts)
            presses.append((tick, keys, monotonic()))
            guest.type(keys)
            watch(0.5, until_tick=tick + len(keys))
        replay = read_replay(next(Path(home).glob("replays/*.jsonl")))
    report_turns(presses, seen_at, list(replay.states(0, replay.last.tick)))


def report_turns(presses, seen_at, states):
    """Print how many keys turned on the next tick, by how long before it they were pressed."""
    singles, doubles = [], []
    for tick, keys, pressed in presses:
        around = states[max(0, tick - 1) : tick + len(keys) + 2]
        if len(around) < len(keys) + 3 or around[0].round != around[-1].round or tick + 1 not in seen_at:
            continue
        _, before, *after = (state.snakes[1].heading for state in around)
        if Direction(keys[0]) not in (before, before.opposite):
            singles.append((seen_at[tick + 1] - pressed, after[0] == keys[0]))
            if len(keys) == 2:
                doubles.append(keys in "".join(after))
    print(f"round trip of 40 ms: {sum(doubles)} of {len(doubles)} double turns both happen")
    for milliseconds in (40, 60):
        on_time = [turned for lead, turned in singles if 1000 * lead >= milliseconds]
        share = sum(on_time) / len(on_time)
        print(f"    pressed {milliseconds} ms or more before the tick: {share:.1%} of {len(on_time)} on time")


def traffic(seconds=7):
    """Bots cost more than people, because their thinking is sent whether or not an overlay shows it."""

    async def bytes_a_tick(host, proxy):
        async with joined(proxy.invitation) as guest:
            host.type(ENTER)
            await until(lambda: guest.game)
            sent_before = proxy.bytes_to_guest
            await keep_playing(host, [guest], seconds)
            return (proxy.bytes_to_guest - sent_before) / guest.game.state.tick

    for people, hunters in ((2, 0), (2, 2), (0, 2), (0, 4)):
        with host_in_lobby(*["hunter"] * hunters, "--people", people, *OPEN_BOARD) as (host, invitation):
            kilobytes = asyncio.run(bytes_a_tick(host, Proxy(invitation, 0.04))) / 1000
        print(f"traffic, {people} people and {hunters} hunters: {kilobytes / TICK_SECONDS:.2f} kB/s")


async def keep_playing(host, guests, seconds):
    """Steer the guests as greedy would, and start each of the host's rounds."""
    bot, end = make_bot("greedy", Random(1)), monotonic() + seconds
    while monotonic() < end:
        is_running = guests[0].game.phase == Phase.RUNNING
        if not is_running:
            host.type("d")
        for game in (guest.game for guest in guests):
            for seat in game.own_seats:
                if game.state.snakes[seat].alive:
                    game.press(False, bot.where_go_next(View(game.state, seat)).move)
        # After a crash, keys that come too quickly do not start a round.
        await asyncio.sleep(TICK_SECONDS if is_running else 0.4)


def crowd(seconds=40):
    """Three guests play, and 30 watch. One of those stays connected, but reads nothing."""
    with tempfile.NamedTemporaryFile("r") as log:
        how = {"program": (sys.executable, "-c", TIMED_HOST), "LATENESS_FILE": log.name}
        with host_in_lobby("--people", 4, *OPEN_BOARD, **how) as (host, invitation):
            arrivals = asyncio.run(run_crowd(host, invitation, seconds))
        lateness = [float(line) for line in log]
    spreads = [max(times) - min(times) for times in arrivals.values()]
    for name, delays in (("a tick is late by", lateness), ("from the first watcher to the last", spreads)):
        percentiles = [1000 * each for each in quantiles(delays, n=100, method="inclusive")]
        print(f"    {name}: p50 {percentiles[49]:.1f} ms, p99 {percentiles[98]:.1f} ms, n {len(delays)}")


def memory():
    """The same crowd at 60 ticks a second, for long enough to fill the host's caches and its rewind."""
    with host_in_lobby("--people", 4, "--speed", 60, *OPEN_BOARD) as (host, invitation):
        asyncio.run(run_crowd(host, invitation, 300))


async def run_crowd(host, invitation, seconds):
    """Print the host's memory and CPU time, and return when each tick reached each watcher."""
    arrivals = defaultdict(list)

    async def note_arrivals(connection):
        while True:
            if isinstance(message := await connection.receive(), Update) and message.ticks:
                arrivals[bytes(message.ticks[-1])].append(monotonic())

    async def stall(connection):
        connection._socket._cancel_heartbeat()
        connection._socket._conn.transport.pause_reading()
        while True:
            connection.send(Ready())
            await asyncio.sleep(1)

    async with AsyncExitStack() as stack:
        enter = stack.enter_async_context
        guests = [await enter(joined(invitation)) for _ in range(3)]
        stalled, *watchers = [await enter(connect(invitation, "", wants_seat=False)) for _ in range(30)]
        for job in (stall(stalled), *map(note_arrivals, watchers)):
            stack.callback(asyncio.create_task(job).cancel)
        host.type(ENTER)
        await until(lambda: all(guest.game for guest in guests))
        sizes, cpu_before = [], cpu_seconds(host)
        for _ in range(5):
            await keep_playing(host, guests, seconds / 5)
            sizes.append(f"{megabytes(host):.1f} MB at tick {guests[0].game.state.tick}")
        cpu = (cpu_seconds(host) - cpu_before) / seconds
        print(
            f"3 guests and {len(guests[0].lobby.watchers)} watchers: {cpu:.0%} of a core; {', '.join(sizes)}"
        )
    return arrivals


PARTS = {"keys": key_to_head, "turns": turns, "traffic": traffic, "crowd": crowd}
LONG_PARTS = {"memory": memory}
"""These run only when they are named."""

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["SNAKEBATTLE_HOME"]:
        for part in sys.argv[1:] or PARTS:
            (PARTS | LONG_PARTS)[part]()
