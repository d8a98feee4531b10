"""The lobby and the game, on the host's screen and on a guest's."""

from snakebattle.core.geometry import Direction
from snakebattle.games.clock import Phase
from snakebattle.games.options import GameOptions
from snakebattle.network.protocol import Ready, Stopped
from snakebattle.storage.records import Records, read_records
from snakebattle.storage.replay_reader import read_replay
from snakebattle.tui.screens.hosting import HostLobbyScreen
from snakebattle.tui.screens.joining import GuestLobbyScreen
from tests.driving import game_on, press, resize, running, step, text, until
from tests.network.hosting import hosting, joined


async def test_a_host_plays_again_with_the_same_guest_and_sets_no_record():
    plan = GameOptions(max_ticks=2).setup(["human", "human"])
    async with running(screen=lambda: HostLobbyScreen(plan, "127.0.0.1", 0), flags={"speed": 60}) as pilot:
        invitation = pilot.app.screen.invitation
        await until(pilot, invitation.command)
        assert invitation.link in text(pilot)
        async with joined(invitation, "Ann[/x]") as guest:
            await until(pilot, "Ann[/x]")
            await press(pilot, "enter")
            await game_on(pilot)
            await press(pilot, "s")
            await until(pilot, "waiting for Ann[/x]")
            assert "seed" not in text(pilot)
            guest.game.press(False, Direction.UP)
            await until(pilot, "play again")
            guest.send(Ready())
            await until(pilot, "ready for another: Ann[/x]")
            assert guest.game.phase == Phase.OVER
            await press(pilot, "enter")
            await until(pilot, lambda: guest.game.phase == Phase.WAITING)
            await press(pilot, "escape")
            await until(pilot, lambda: guest.messages[-1] == Stopped())
    assert read_records() == Records()


async def test_too_small_a_terminal_at_the_host_stops_nobody():
    plan = GameOptions().setup(["greedy", "greedy"])
    async with running(screen=lambda: HostLobbyScreen(plan, "127.0.0.1", 0)) as pilot:
        await press(pilot, "enter")
        live = (await game_on(pilot)).live
        await resize(pilot, 40, 6)
        await until(pilot, "The game goes on")
        assert not live.paused


async def test_a_guest_only_steers_and_keeps_the_replay_when_the_host_leaves():
    async with hosting() as host, running(screen=lambda: GuestLobbyScreen(host.invitation)) as pilot:
        await until(pilot, "You have a seat")
        await press(pilot, "n")
        await press(pilot, "B o enter")
        await until(pilot, "Bo ")
        game = host.start_game()
        screen = await game_on(pilot)
        game.step()
        await until(pilot, "the host has paused")
        await press(pilot, "space . + r escape v m t up")
        await until(pilot, lambda: game.people[1].next_turn == Direction.UP)
        assert (pilot.app.screen, game.paused, game.speed, game.state.tick) == (screen, True, 60, 1)
        await host.server.stop()
        await until(pilot, "The host has left.")
        assert read_replay(screen.live.recorder.path).last.tick == 1
        await press(pilot, "v")
        await until(pilot, "Replay")


async def test_a_guest_who_is_refused_leaves_with_the_reason():
    async with hosting() as host:
        await host.join()
        async with running(screen=lambda: GuestLobbyScreen(host.invitation)) as pilot:
            await until(pilot, lambda: pilot.app.fatal_error)
    assert "The game is full" in str(pilot.app.fatal_error)


async def test_the_menu_hosts_on_the_address_that_the_environment_gives(monkeypatch):
    monkeypatch.setattr(HostLobbyScreen.__init__, "__defaults__", (None, 0))  # any free port
    async with running() as pilot:
        await until(pilot, "Host")
        await press(pilot, "left left left")
        await until(pilot, "People")
        await press(pilot, "down left enter")
        await until(pilot, "snakebattle join 127.0.0.1:")
        assert [seat.occupant for seat in pilot.app.screen.room.lobby().seats] == ["host", "bot"]


async def test_a_host_who_plays_gets_no_advice():
    plan = GameOptions().setup(["human", "greedy"])
    async with running(screen=lambda: HostLobbyScreen(plan, "127.0.0.1", 0)) as pilot:
        await press(pilot, "enter")
        await step(pilot)
        await press(pilot, "e")
        await until(pilot, "In a game over a")
