"""Photograph the game in a real terminal, into docs/images: python -m docs.screenshots

Needs the font DejaVu Sans Mono.
"""

import os
import tempfile
from functools import cache
from itertools import pairwise
from pathlib import Path
from time import monotonic

import pyte
from PIL import Image, ImageDraw, ImageFont

from tests.terminal import CURSOR_HOME, Terminal

IMAGES = Path(__file__).parent / "images"
WIDTH, HEIGHT, FONT_SIZE, MARGIN = 10, 20, 16, 10
FRAME_MS = 40
# A font's blocks leave seams, so these are drawn as rectangles: left, top, right and bottom, in eighths.
BLOCKS = {"▀": (0, 0, 8, 4), "▌": (0, 0, 4, 8)}
BLOCKS |= {block: (0, 8 - eighths, 8, 8) for eighths, block in enumerate("▁▂▃▄▅▆▇█", 1)}


@cache
def glyph(character, ink, paper, bold, zoom):
    width, height = WIDTH * zoom, HEIGHT * zoom
    tile = Image.new("RGB", (width, height), paper)
    draw = ImageDraw.Draw(tile)
    if character in BLOCKS:
        left, top, right, bottom = BLOCKS[character]
        draw.rectangle(
            (left * width / 8, top * height / 8, right * width / 8 - 1, bottom * height / 8 - 1), ink
        )
    else:
        font = "DejaVuSansMono-Bold.ttf" if bold else "DejaVuSansMono.ttf"
        draw.text((0, 0), character, ink, ImageFont.truetype(font, FONT_SIZE * zoom))
    return tile


def colour(name, default):
    return default if name == "default" else f"#{name}"


def photograph(screen, zoom=1):
    paper = colour(screen.buffer[0][0].bg, "black")
    size = (screen.columns * WIDTH + 2 * MARGIN) * zoom, (screen.lines * HEIGHT + 2 * MARGIN) * zoom
    picture = Image.new("RGB", size, paper)
    for y in range(screen.lines):
        for x in range(screen.columns):
            cell = screen.buffer[y][x]
            tile = glyph(cell.data, colour(cell.fg, "white"), colour(cell.bg, paper), cell.bold, zoom)
            picture.paste(tile, ((MARGIN + x * WIDTH) * zoom, (MARGIN + y * HEIGHT) * zoom))
    return picture


def in_256_colours(picture):
    return picture.quantize(255, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)


def film(name, command, first_tick, seconds, size=(120, 30)):
    """At the game's own pace. The output is kept as it comes, and drawn afterwards."""
    with Terminal(*command.split(), size=size, emulate=False) as terminal:
        terminal.answers = False  # so that the game drops no frame
        terminal.expect(f"tick {first_tick} ", timeout=120)
        began, ends = monotonic(), []
        for frame in range(seconds * 1000 // FRAME_MS):
            terminal.run_for(began + frame * FRAME_MS / 1000 - monotonic())
            ends.append(terminal.output.rfind(CURSOR_HOME))
    stream, frames = pyte.ByteStream(terminal.screen), []
    for start, end in pairwise([0, *ends]):
        stream.feed(bytes(terminal.output[start:end]))
        frames.append(photograph(terminal.screen))
    sheet = Image.new("RGB", (frames[0].width, 8 * frames[0].height))
    for at in range(8):
        sheet.paste(frames[at * len(frames) // 8], (0, at * frames[0].height))
    palette = in_256_colours(sheet)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(
        IMAGES / f"{name}.gif", save_all=True, append_images=rest, duration=FRAME_MS, loop=0, optimize=True
    )


def shoot(name, command, *steps, size=(80, 24)):
    """Each step is a text to wait for, and the keys to type then."""
    with Terminal(*command.split(), size=size) as terminal:
        for text, keys in steps:
            terminal.expect(text, timeout=400)
            terminal.type(keys)
        terminal.run_for(0.5)
        picture = photograph(terminal.screen, zoom=2 if size[0] < 100 else 1)
        in_256_colours(picture).save(IMAGES / f"{name}.png", optimize=True)


def main():
    shoot("menu", "--seed 1", ("The original lab", ""))
    film("game", "watch hunter planner --seed 3 --overlay scores,path", first_tick=78, seconds=9)
    # The games run fast, and are paused, slowed and given their overlays for the picture.
    shoot("scores", "watch greedy planner --seed 4 --speed 15", ("tick 285 ", " ---1o"), ("9999", ""))
    shoot(
        "territory",
        "watch planner planner greedy planner --map arena --seed 2 --food 3 --speed 15 --target 40",
        ("tick 130 ", " ---23o"),
        ("9999", ""),
        size=(160, 48),
    )
    shoot(
        "review",
        "watch rookie greedy --seed 5 --speed 60",
        ("review the game", "m"),
        ("see the first moment", "s"),
        ("watch", ""),
    )
    shoot("learn", "learn --map lab --seed 1 --speed 30", ("done", ""), size=(120, 30))
    shoot("editor", "maps edit rooms --theme forest", ("Rooms", ""))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["SNAKEBATTLE_HOME"] = home
        main()
