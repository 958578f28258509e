"""Draws puzzles as a phone would photograph them, in fonts that the networks never saw.

    killer-batch generate --count 300 --seed 7 | python scripts/scan/photos.py FOLDER

Writes the photos and their truth.csv, for scan_score.py. Needs NumPy, Pillow and the Debian
packages of the held-out and handwriting fonts in scan_glyphs.py.
"""

import argparse
import csv
import math
import random
import sys
from collections.abc import Callable
from pathlib import Path

import numpy as np
from drawing import CELL, Drawing, Sheet, Style, hue
from glyphs import HELD_OUT_FONTS
from PIL import ExifTags, Image, ImageChops, ImageDraw, ImageFilter

MARGIN = 2 * CELL
TILE = 50


def sheet_of(rng: random.Random, row: dict[str, str]) -> Sheet:
    """The puzzle; one in six gains a few givens, and one in five has been written on."""
    sheet = Sheet(9)
    for number, cage in enumerate(filter(None, row["cages"].split(";"))):
        total, names = cage.split(":")
        cells = [(int(name[1]) - 1, int(name[3]) - 1) for name in names.split()]
        sheet.cage |= dict.fromkeys(cells, number)
        sheet.sums[min(cells)] = int(total)
    given, written = rng.choice([0] * 5 + [0.1]), rng.choice([0] * 4 + [0.25])
    givens = row["givens"] or "." * 81
    for cell, stated, digit in zip(sheet.cells(), givens, row["solution"], strict=True):
        if stated not in ".0" or rng.random() < given:
            sheet.givens[cell] = int(digit)
        elif rng.random() < written:
            sheet.written[cell] = int(digit)
        elif rng.random() < written:
            sheet.pencilled.append(cell)
    return sheet


def camera(
    rng: random.Random, size: tuple[int, int], span: float
) -> Callable[[int, int], list[float]]:
    """From a pixel of the photo to one of the page, which is turned, leaning and curled."""
    angle = math.radians(rng.triangular(-20, 20, 0))
    lean_x, lean_y = rng.uniform(-0.2, 0.2), rng.uniform(-0.25, 0.25)
    centre_x, centre_y = (side / 2 + rng.uniform(-0.2, 0.2) * (side - span) for side in size)
    curl, phase = rng.uniform(0, 0.014), rng.uniform(0, math.tau)

    def place(x: int, y: int) -> list[float]:
        across, down = (x - centre_x) / span, (y - centre_y) / span
        depth = 1 + lean_x * across + lean_y * down
        u = (across * math.cos(angle) + down * math.sin(angle)) / depth
        v = (down * math.cos(angle) - across * math.sin(angle)) / depth
        v += curl * math.sin(4 * u + phase) * (1 + v)
        return [MARGIN + (at + 0.5) * 9 * CELL for at in (u, v)]

    return place


def frames_grid(place: Callable[[int, int], list[float]], size: tuple[int, int]) -> bool:
    """Whether the edge of the photo keeps off the grid."""
    rim = [(x, y) for x in range(0, size[0], 10) for y in (0, size[1])]
    rim += [(x, y) for y in range(0, size[1], 10) for x in (0, size[0])]
    return not any(all(MARGIN < at < MARGIN + 9 * CELL for at in place(x, y)) for x, y in rim)


def light(rng: random.Random, size: tuple[int, int]) -> Image.Image:
    """Uneven, tinted light, often with the shadow of a hand or phone."""
    patches = np.random.default_rng(rng.getrandbits(32)).uniform(165, 245, (3, 3)).astype(np.uint8)
    lamp = Image.fromarray(patches).resize((100, 100), Image.Resampling.BICUBIC)
    shadow = Image.new("L", lamp.size, 255)
    if rng.random() < 0.7:
        outline = [(rng.uniform(-40, 140), rng.uniform(-40, 140)) for _ in range(4)]
        ImageDraw.Draw(shadow).polygon(outline, rng.randint(120, 210))
    shadow = shadow.filter(ImageFilter.GaussianBlur(rng.uniform(0.7, 5)))
    tint = Image.new("RGB", lamp.size, hue(rng.choice([0.1, 0.1, 0.6]), rng.uniform(0, 0.2), 1))
    lit = ImageChops.multiply(ImageChops.multiply(lamp, shadow).convert("RGB"), tint)
    return lit.resize(size, Image.Resampling.BILINEAR)


def photograph(rng: random.Random, page: Image.Image) -> Image.Image:
    width = rng.choice([750, 900, 1050, 1200])
    size, span = (width, width * 4 // 3), width * rng.uniform(0.58, 0.8)
    place = camera(rng, size, span)
    while not frames_grid(place, size):
        span *= 0.99
        place = camera(rng, size, span)
    tiles = []
    for y in range(0, size[1], TILE):
        for x in range(0, size[0], TILE):
            right, bottom = x + TILE, y + TILE
            quad = place(x, y) + place(x, bottom) + place(right, bottom) + place(right, y)
            tiles.append(((x, y, right, bottom), quad))
    table = hue(rng.random(), rng.uniform(0, 0.5), rng.uniform(0.15, 0.9))
    page = page.filter(ImageFilter.GaussianBlur(0.5))
    photo = page.transform(
        size, Image.Transform.MESH, tiles, Image.Resampling.BILINEAR, fillcolor=table
    )
    focus = rng.uniform(0.4, 1.3)
    shake = (focus * rng.uniform(1, 1.4), focus * rng.uniform(1, 1.4))
    photo = ImageChops.multiply(photo.filter(ImageFilter.GaussianBlur(shake)), light(rng, size))
    grain = np.random.default_rng(rng.getrandbits(32)).standard_normal(
        (size[1], width, 1), np.float32
    )
    pixels = np.asarray(photo) + grain * rng.uniform(1, 5) + rng.uniform(0, 20)
    return Image.fromarray(pixels.clip(0, 255).astype(np.uint8))


def save(rng: random.Random, photo: Image.Image, path: Path) -> None:
    """One photo in five lies on its side, and half of those say so in their EXIF."""
    exif = Image.Exif()
    if rng.random() < 0.2:
        photo = photo.transpose(Image.Transpose.ROTATE_90)
        exif[ExifTags.Base.Orientation] = rng.choice([1, 6])
    photo.save(path, quality=rng.randint(55, 90), exif=exif)


def main() -> None:
    parser = argparse.ArgumentParser(description="Photographs the puzzle CSV on standard input.")
    parser.add_argument("folder", type=Path, help="where to write the photos")
    parser.add_argument("--seed", type=int, default=7)
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    with (args.folder / "truth.csv").open("w", newline="") as file:
        truth = csv.writer(file)
        truth.writerow(["file", "givens", "cages"])
        for number, row in enumerate(csv.DictReader(sys.stdin), 1):
            rng, name = random.Random(f"{args.seed} {number}"), f"{number:03}.jpg"
            sheet = sheet_of(rng, row)
            page = Drawing(rng, sheet, Style(rng, HELD_OUT_FONTS, on_paper=True), MARGIN).image
            save(rng, photograph(rng, page), args.folder / name)
            givens = "".join(str(sheet.givens.get(cell, ".")) for cell in sheet.cells())
            truth.writerow([name, givens, row["cages"]])


if __name__ == "__main__":
    main()
