"""The link: who may open it, what it shows, and that it works in a real browser."""

import asyncio
import os
import shutil
from contextlib import asynccontextmanager
from itertools import count
from random import Random

import aiohttp
import pytest

from snakebattle.games.clock import Phase
from snakebattle.network import browser, limits
from snakebattle.tui.browser_app import BrowserApp, BrowserViewerScreen
from tests import driving
from tests.network.hosting import hosting, until
from tests.network.test_malformed import damaged

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
CHROMIUM_FLAGS = [
    *("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update", "--remote-debugging-port=0"),
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    *(["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []),
]


def open_screen(session, invitation, origin=None):
    origin = f"http://{invitation.address_and_port}" if origin is None else origin
    return session.ws_connect(f"{invitation.link}/browser/play", origin=origin or None)


@pytest.fixture
def idle_screens(monkeypatch):
    """Give each browser a process that only waits for its input, which starts far sooner than the app."""
    monkeypatch.setattr(browser, "_PROGRAM", (*browser._PROGRAM[:1], "-S", "-c", "input()"))
    monkeypatch.setattr(browser, "_QUIT_SECONDS", 0.01)


async def test_the_page_and_its_socket_need_the_code_the_origin_and_room(monkeypatch, idle_screens):
    monkeypatch.setattr(limits, "WRONG_CODE_SECONDS", 0.001)
    monkeypatch.setattr(browser, "MAX_BROWSERS", 1)

    async def status(invitation, origin=None):
        with pytest.raises(aiohttp.WSServerHandshakeError) as refusal:
            await open_screen(session, invitation, origin)
        return refusal.value.status

    async with hosting() as host, aiohttp.ClientSession() as session:
        right, wrong = host.invitation, host.invitation._replace(code="0000")
        assert "code in this link is wrong" in await (await session.get(wrong.link)).text()
        assert [await status(wrong), await status(right, "http://127.0.0.1:1"), await status(right, "")] == [
            403
        ] * 3
        async with open_screen(session, right):
            assert await status(right) == 503
            assert "The game is full" in await (await session.get(right.link)).text()


async def test_malformed_messages_from_a_page_end_only_its_own_process(idle_screens, caplog):
    random = Random(1)
    messages = [["stdin", "w"], ["resize", {"width": 80, "height": 24}]]
    async with hosting() as host, aiohttp.ClientSession() as session:
        for _ in range(12):
            async with open_screen(session, host.invitation) as socket:
                await socket.send_bytes(damaged(random.choice(messages), random))
                await socket.send_str("the end")
                assert (await socket.receive()).type == aiohttp.WSMsgType.CLOSE
        await host.join()
    assert [record for record in caplog.records if record.name.startswith("aiohttp")] == []


async def test_a_browser_watches_a_full_game_and_no_key_leads_to_a_menu_or_a_file():
    async with hosting(max_ticks=1) as host:
        await host.join()
        async with BrowserApp(host.invitation, wants_seat=True).run_test() as pilot:
            await driving.until(pilot, "You are watching")
            host.start_game().step()
            await driving.until(pilot, "watch the replay")
            game = pilot.app.screen
            assert game.live.phase == Phase.OVER
            await driving.press(pilot, "escape r enter t ctrl+s ctrl+p ctrl+z")
            await driving.until(pilot, lambda: isinstance(pilot.app.screen, BrowserViewerScreen))
            await driving.press(pilot, "t ctrl+s b")
            assert isinstance(pilot.app.screen, BrowserViewerScreen)
            await driving.press(pilot, "escape")
            await driving.press(pilot, "escape")
            assert pilot.app.screen is game


@asynccontextmanager
async def chromium(profile):
    """Yield a function that sends a command of the DevTools protocol to an empty tab."""
    flags = [*CHROMIUM_FLAGS, f"--user-data-dir={profile}"]
    process = await asyncio.create_subprocess_exec(
        CHROMIUM, *flags, "about:blank", stderr=asyncio.subprocess.DEVNULL
    )
    try:
        port_file, numbers = profile / "DevToolsActivePort", count()
        await until(lambda: port_file.exists() and port_file.read_text())
        async with aiohttp.ClientSession() as session:
            tab = await session.put(f"http://127.0.0.1:{port_file.read_text().split()[0]}/json/new")
            socket = await session.ws_connect((await tab.json())["webSocketDebuggerUrl"])

            async def command(method, **params):
                await socket.send_json({"id": next(numbers), "method": method, "params": params})
                return (await socket.receive_json())["result"]

            yield command
    finally:
        process.terminate()
        await process.wait()


@pytest.mark.skipif(not CHROMIUM, reason="needs Chromium")
async def test_the_link_takes_keys_without_a_click_and_asks_no_other_site(tmp_path, home):
    home.mkdir()
    (home / "settings.toml").write_text('name = "Private"')
    async with hosting() as host, chromium(tmp_path / "profile") as command:
        await command("Page.navigate", url=host.invitation.link)
        await until(lambda: host.room.members)
        [member] = host.room.members
        async with asyncio.timeout(10):
            while not member.is_ready:
                await command("Input.dispatchKeyEvent", type="keyDown", key="Enter", windowsVirtualKeyCode=13)
                await asyncio.sleep(0.1)
        script = "performance.getEntriesByType('resource').map(each => new URL(each.name).host)"
        asked = (await command("Runtime.evaluate", expression=script, returnByValue=True))["result"]["value"]
        assert (member.name, set(asked)) == ("Guest 1", {host.invitation.address_and_port})
        await command("Page.navigate", url="about:blank")
        await until(lambda: not host.room.members)
