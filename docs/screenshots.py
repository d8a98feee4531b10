"""Photograph the game in a real terminal, into docs/images: python -m docs.screenshots

Needs the font DejaVu Sans Mono.
"""

import os
import tempfile
from functools import cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from tests.terminal import Terminal

IMAGES = Path(__file__).parent / "images"
WIDTH, HEIGHT, FONT_SIZE, MARGIN = 18, 35, 30, 18
# A font's blocks leave seams, so these are drawn as rectangles, from one share of the height to another.
BLOCKS = {"█": (0, 1), "▀": (0, 0.5), "▄": (0.5, 1)}


@cache
def glyph(character, ink, paper, bold):
    tile = Image.new("RGB", (WIDTH, HEIGHT), paper)
    draw = ImageDraw.Draw(tile)
    if character in BLOCKS:
        top, bottom = (round(HEIGHT * share) for share in BLOCKS[character])
        draw.rectangle((0, top, WIDTH, bottom - 1), ink)
    else:
        font = ImageFont.truetype(f"DejaVuSansMono{'-Bold' * bold}.ttf", FONT_SIZE)
        draw.text((0, 0), character, ink, font)
    return tile


def colour(name, default):
    return default if name == "default" else f"#{name}"


def photograph(screen, path):
    paper = colour(screen.buffer[0][0].bg, "black")
    size = screen.columns * WIDTH + 2 * MARGIN, screen.lines * HEIGHT + 2 * MARGIN
    picture = Image.new("RGB", size, paper)
    for y in range(screen.lines):
        for x in range(screen.columns):
            cell = screen.buffer[y][x]
            tile = glyph(cell.data, colour(cell.fg, "white"), colour(cell.bg, paper), cell.bold)
            picture.paste(tile, (MARGIN + x * WIDTH, MARGIN + y * HEIGHT))
    picture.quantize(256, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE).save(path, optimize=True)


def shoot(name, command, *steps, size=(80, 24)):
    """Each step is a text to wait for, and the keys to type then."""
    with Terminal(*command.split(), size=size) as terminal:
        for text, keys in steps:
            terminal.expect(text, timeout=120)
            terminal.type(keys)
        terminal.run_for(0.5)
        photograph(terminal.screen, IMAGES / f"{name}.png")


def main():
    shoot("menu", "--seed 1", ("Two players", ""))
    # The games run fast, and are paused, slowed and given their overlays for the picture.
    shoot("game", "watch greedy planner --seed 4 --speed 20", ("tick 285 ", " ----1o"))
    shoot(
        "territory",
        "watch planner planner greedy planner --map arena --seed 2 --food 3 --speed 20 --target 40",
        ("tick 130 ", " ----23o"),
        size=(160, 48),
    )
    shoot(
        "mistake",
        "watch greedy --seed 5 --speed 60 --theme daylight",
        ("Game Over!!!", "m"),
        ("was safe", ""),
    )
    shoot("editor", "maps edit rooms --theme forest", ("Rooms", ""))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["SNAKEBATTLE_HOME"] = home
        main()
