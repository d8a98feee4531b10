"""The themes' colours, and what becomes of them in a terminal that has few."""

from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cache, lru_cache

from textual.color import Color
from textual.theme import Theme


class ColourDepth(IntEnum):
    """How many colours the terminal shows."""

    NONE = 2
    BASIC = 16
    INDEXED = 256
    TRUE = 2**24


@dataclass(frozen=True, eq=False)
class Palette:
    """One theme's colours, as hex strings, for a terminal of one colour depth."""

    background: str
    floor: str
    wall: str
    text: str
    muted: str
    accent: str
    food: str
    danger: str
    snakes: tuple[str, ...]
    glow: str
    """The distance overlay fades from this colour at the food. No shade of it may match a wall."""
    indexed_wall: str
    """The wall's colour in a terminal of 256 colours."""
    gold: str = "#ffc400"
    dark: bool = True
    patterned: bool = False
    """Whether snakes and territories differ by their marks, because colour cannot tell them apart."""
    depth: ColourDepth = ColourDepth.TRUE

    def theme(self, name: str) -> Theme:
        """Return the Textual theme, whose variables the style sheets use."""
        # `lit` lies behind a list's current row. In 256 colours a tint would fall on black.
        neutral = "#ffffff" if self.dark else "#000000"
        tint = self.accent if self.depth == ColourDepth.TRUE else neutral
        lit = blend(self.floor, tint, 0.14) if self.dark else blend(self.background, tint, 0.16)
        own = {"muted": self.muted, "food": self.food, "gold": self.gold, "lit": lit}
        # A dialog dims the screen beneath it. With few colours the dimmed ones would be garish.
        own["backdrop"] = self.background + ("c0" if self.depth == ColourDepth.TRUE else "ff")
        footer = {"footer-key-foreground": self.accent, "footer-description-foreground": self.muted}
        bars = {"scrollbar": self.wall, "scrollbar-hover": self.muted, "scrollbar-active": self.accent}
        bars |= {f"scrollbar-background{state}": self.floor for state in ("", "-hover", "-active")}
        return Theme(
            name,
            primary=self.accent,
            foreground=self.text,
            background=self.background,
            surface=self.floor,
            panel=self.wall,
            error=self.danger,
            warning=self.accent,
            success=self.snakes[0],
            dark=self.dark,
            variables=own
            | footer
            | bars
            | {f"snake-{seat}": colour for seat, colour in enumerate(self.snakes)},
        )

    @property
    def has_shades(self) -> bool:
        """Whether a shade of the floor can carry meaning."""
        return self.depth >= ColourDepth.INDEXED

    def fade(self, colour: str, share: float) -> str:
        """Return the colour, faded into the floor by this share.

        With 16 colours the share is ignored, and the result is the colour's one dim partner.
        """
        if self.depth == ColourDepth.BASIC:
            return "#" + "".join(f"{max(0, part - 0x55):02x}" for part in Color.parse(colour).rgb)
        return blend(colour, self.floor, share)


PALETTES = {
    # Its snakes, food and gold differ in lightness too, so that they stay apart with deuteranopia.
    "midnight": Palette(
        "#0b0e17", "#141927", "#3b4670", "#dde3f5", "#7f89ad", "#ffd166", "#e85373", "#ff4f4f",
        ("#4de992", "#3bb1ff", "#e5c4f9", "#e17200"), "#ff4f6d",
        "#5f5faf",
    ),
    "daylight": Palette(
        "#f0ebdd", "#fffdf6", "#a89f88", "#2c2a25", "#6f6858", "#a85400", "#e0203c", "#c81e1e",
        ("#17864a", "#1c6dd0", "#8a3fd1", "#b86a00"), "#e0203c",
        "#87875f", gold="#e0a000", dark=False,
    ),
    # Okabe and Ito's colours, which stay distinct under the common kinds of colour blindness.
    "colorblind": Palette(
        "#0c0c0e", "#17181c", "#4a4d57", "#f0f0f0", "#9598a3", "#f0e442", "#ffffff", "#f0e442",
        ("#56b4e9", "#e69f00", "#009e73", "#cc79a7"), "#d55e00",
        "#8a8a8a", gold="#f0e442", patterned=True,
    ),
    "ember": Palette(
        "#150b12", "#22121c", "#64344a", "#f8e6e0", "#b08591", "#ffc857", "#a6f750", "#ff5252",
        ("#ff9a4d", "#5ad7e6", "#ff7bc5", "#b5a2ff"), "#a6f750",
        "#af5f87",
    ),
    "forest": Palette(
        "#0c140f", "#15231a", "#5b4a33", "#e4efdc", "#86a088", "#f3d36b", "#ff5a4f", "#ff5a4f",
        ("#a3dc55", "#62cdd6", "#f0b25a", "#d9a0e8"), "#2f9fb5",
        "#875f00",
    ),
    "mono": Palette(
        "#000000", "#121212", "#808080", "#eeeeee", "#949494", "#ffffff", "#ffffff", "#ffffff",
        ("#f4f4f4", "#c6c6c6", "#dadada", "#b2b2b2"), "#a0a0a0",
        "#8a8a8a", gold="#ffffff", patterned=True,
    ),
}  # fmt: skip
_BASIC_SNAKES = {
    True: ("#55ff55", "#55ffff", "#ff55ff", "#ffff55"),
    False: ("#00aa00", "#5555ff", "#aa00aa", "#aa5500"),
}


@cache
def palette_for(name: str, depth: ColourDepth) -> Palette:
    """Return the theme's palette, with colours that a terminal of this depth can keep apart."""
    palette = replace(PALETTES[name], depth=depth)
    if depth == ColourDepth.INDEXED:
        # The colour cube has no dark shades, but there are 24 greys.
        background, floor = ("#080808", "#1c1c1c") if palette.dark else ("#e4e4e4", "#ffffff")
        return replace(palette, background=background, floor=floor, wall=palette.indexed_wall)
    if depth == ColourDepth.BASIC:
        background, muted = ("#000000", "#aaaaaa") if palette.dark else ("#ffffff", "#555555")
        palette = replace(palette, background=background, floor=background, wall="#555555", muted=muted)
        if not palette.patterned:
            return replace(palette, snakes=_BASIC_SNAKES[palette.dark], food="#ff5555", gold="#ffff55")
    return palette


@lru_cache(maxsize=4096)
def blend(colour: str, towards: str, share: float) -> str:
    """Return the colour that lies this share of the way from `colour` to `towards`."""
    return Color.parse(colour).blend(Color.parse(towards), share).hex6
