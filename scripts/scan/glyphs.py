"""Digits as ink masks: set in open fonts, or written with an unsteady pen."""

import functools
import math
import random
import subprocess
from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageDraw, ImageFont

# Debian packages, each with the number of lots that it holds in the draw.
TRAINING_FONTS = {
    "fonts-adf-gillius": 1,
    "fonts-adf-universalis": 1,
    "fonts-b612": 1,
    "fonts-cabin": 1,
    "fonts-cantarell": 1,
    "fonts-clear-sans": 1,
    "fonts-comic-neue": 1,
    "fonts-crosextra-caladea": 1,
    "fonts-crosextra-carlito": 2,
    "fonts-dejavu-core": 2,
    "fonts-dosis": 1,
    "fonts-inter": 3,
    "fonts-jetbrains-mono": 1,
    "fonts-lato": 2,
    "fonts-league-spartan": 1,
    "fonts-liberation": 4,
    "fonts-manrope": 1,
    "fonts-open-sans": 2,
    "fonts-play": 1,
    "fonts-quicksand": 1,
    "fonts-roboto-slab": 1,
    "fonts-roboto-unhinted": 2,
    "fonts-sil-charis": 1,
    "fonts-urw-base35": 6,
    "fonts-vollkorn": 1,
}
HANDWRITING_FONTS = {"fonts-breip": 1, "fonts-bwht": 4, "fonts-dkg-handwriting": 1}
HELD_OUT_FONTS = {
    "fonts-go": 1,
    "fonts-karla": 1,
    "fonts-linuxlibertine": 1,
    "fonts-oxygen": 1,
    "fonts-paratype": 2,
    "fonts-sil-andika": 1,
}
# Symbols, ornaments and hairlines, in which nobody sets a puzzle.
UNFIT = ["d050", "symbol", "z003", "hair", "thin", "extralight", "_k.", "_i.", "tamil"]
EM = 64


@functools.cache
def faces(package: str) -> list[str]:
    """The font files of an installed package."""
    listing = subprocess.run(["dpkg", "-L", package], capture_output=True, text=True, check=True)
    files = (name for name in listing.stdout.splitlines() if name.endswith((".ttf", ".otf")))
    return sorted(name for name in files if not any(word in name.lower() for word in UNFIT))


def pick_face(rng: random.Random, packages: dict[str, int]) -> str:
    """A font file, seldom a slanted one."""
    while True:
        face = rng.choice(faces(rng.choices(list(packages), list(packages.values()))[0]))
        slanted = any(word in face.lower() for word in ("ital", "obli", "i.otf"))
        if not slanted or rng.random() < 0.08:
            return face


@functools.cache
def glyph(face: str, digit: str) -> tuple[Image.Image, float]:
    """A digit's mask, with its origin at (EM / 4, EM * 1.25), and its advance."""
    font = ImageFont.truetype(face, EM)
    mask = Image.new("L", (EM * 3 // 2, EM * 7 // 4))
    ImageDraw.Draw(mask).text((EM // 4, EM * 5 // 4), digit, 255, font, anchor="ls")
    return mask, font.getlength(digit)


@dataclass(frozen=True)
class Type:
    """A font at a size: `height` is that of an 8, in pixels."""

    face: str
    height: float
    stretch: float = 1.0
    tracking: float = 1.0

    def set(self, text: str) -> Image.Image:
        """The mask of `text`, cropped to its ink."""
        line = Image.new("L", (EM * (len(text) + 1), EM * 7 // 4))
        x = 0.0
        for digit in text:
            mask, advance = glyph(self.face, digit)
            line.paste(255, (round(x), 0), mask)
            x += advance * self.tracking
        line = line.crop(line.getbbox())
        _, top, _, bottom = glyph(self.face, "8")[0].getbbox() or (0, 0, 0, EM)
        scale = self.height / (bottom - top)
        size = (
            max(round(line.width * scale * self.stretch), 1),
            max(round(line.height * scale), 1),
        )
        return line.resize(size, Image.Resampling.BILINEAR)


# The ways in which people write each digit. Strokes are parted by `/`; a point is two digits, x
# then y, and the pen curves smoothly through the points of a stroke.
STROKES = {
    1: [
        "50 55 59",
        "23 41 50/50 55 59",
        "32 50/50 55 59/29 59 89",
        "15 33 60/60 65 69",
    ],
    2: [
        "12 40 71 74 47 19/19 58 99",
        "22 50 82 66 29 07 37 69 98",
        "11 50 72 55 19/19 89",
    ],
    3: [
        "11 50 72 44/44 86 68 39 18",
        "10 80/80 44/44 86 68 39 18",
        "21 60 72 34 75 87 59 18",
    ],
    4: [
        "60 33 06/06 96/60 65 69",
        "20 13 05/05 45 95/70 75 79",
        "40 23 16 46 96/63 66 69",
    ],
    5: [
        "80 20/20 14/14 53 86 68 39 18",
        "30 24/24 64 87 59 18/31 90",
        "90 40 22 34 76 68 19",
    ],
    6: [
        "70 32 15 28 59 87 65 36 27",
        "60 23 17 49 78 76 46 38",
        "81 50 22 16 39 78 75 45 16",
    ],
    7: [
        "10 50 90/90 65 49",
        "10 80/80 55 39/25 85",
        "12 10/10 80/80 64 59",
        "11 50 80/80 75 69",
    ],
    8: [
        "71 40 11 34 76 78 49 18 36 63 71",
        "50 21 33 54 73 71 50/54 26 28 59 88 76 54",
        "80 40 22 55 77 49 27 54 90",
    ],
    9: [
        "81 50 21 13 44 73 81/81 75 79",
        "81 40 12 34 64 81/81 85 68 39 18",
        "70 31 23 54 80/80 49",
    ],
}


def write(rng: random.Random, digit: int, height: float, pen: float) -> Image.Image:
    """The mask of a handwritten digit, about `height` tall, in a line `pen` wide."""
    size = height * 2  # Drawn at twice the size, for smooth edges.
    width, slant, tilt = (
        size * rng.uniform(0.45, 0.85),
        rng.gauss(0.1, 0.14),
        rng.gauss(0, 0.1),
    )
    wobble = {
        f"{x}{y}": (rng.gauss(x, 0.45), rng.gauss(y, 0.3)) for x in range(10) for y in range(10)
    }
    mask = Image.new("L", (round(size * 1.8), round(size * 1.6)))
    draw = ImageDraw.Draw(mask)
    for stroke in rng.choice(STROKES[digit]).split("/"):
        x, y = (spline([wobble[point] for point in stroke.split()]) / 9 - 0.5).T
        xs = mask.width / 2 + x * width - y * size * slant
        ys = mask.height / 2 + y * size + x * width * tilt
        points = list(zip(xs.tolist(), ys.tolist(), strict=True))
        draw.line(points, rng.randint(190, 255), math.ceil(pen * 2))
    return mask.crop(mask.getbbox()).reduce(2)


def spline(points: list[tuple[float, float]]) -> np.typing.NDArray[np.float64]:
    """Points along the Catmull-Rom curve through `points`."""
    p = np.array([points[0], *points, points[-1]])[:, None]
    a, b, c, d = p[:-3], p[1:-2], p[2:-1], p[3:]
    t = np.linspace(0, 1, 5)[None, :, None]
    curve = b + t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a))) / 2
    return np.asarray(curve, dtype=np.float64).reshape(-1, 2)
