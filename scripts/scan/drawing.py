"""Draws a puzzle in a random house style, as a publisher or an app might."""

import colorsys
import random
from dataclasses import dataclass, field

from glyphs import HANDWRITING_FONTS, Type, pick_face, write
from PIL import Image, ImageDraw

CELL = 96
Cell = tuple[int, int]
Colour = tuple[int, int, int]
SIDES = [(-1, 0), (0, 1), (1, 0), (0, -1)]


@dataclass
class Sheet:
    """What a grid holds. Cells are (row, column)."""

    size: int
    cage: dict[Cell, int] = field(default_factory=dict)
    sums: dict[Cell, int] = field(default_factory=dict)
    givens: dict[Cell, int] = field(default_factory=dict)
    typed: dict[Cell, int] = field(default_factory=dict)
    written: dict[Cell, int] = field(default_factory=dict)
    pencilled: list[Cell] = field(default_factory=list)
    first_box_line: Cell = (0, 0)

    def cells(self) -> list[Cell]:
        return [(row, column) for row in range(self.size) for column in range(self.size)]

    def is_outlined(self, cell: Cell, other: Cell) -> bool:
        """Whether the cage of `cell` ends where `other` begins."""
        return cell in self.cage and self.cage[cell] != self.cage.get(other)


def mix(a: Colour, b: Colour, share: float) -> Colour:
    red, green, blue = (round(x + (y - x) * share) for x, y in zip(a, b, strict=True))
    return red, green, blue


def hue(turn: float, saturation: float, value: float) -> Colour:
    red, green, blue = (round(255 * x) for x in colorsys.hsv_to_rgb(turn % 1, saturation, value))
    return red, green, blue


class Style:
    """A random house style. Lengths are in pixels; `on_paper` rules out what only screens show."""

    def __init__(self, rng: random.Random, fonts: dict[str, int], on_paper: bool) -> None:
        self.on_paper = on_paper
        self.paper = hue(rng.random(), rng.uniform(0, 0.06), rng.uniform(0.9, 1))
        self.ink = hue(rng.uniform(0.55, 0.7), rng.uniform(0, 0.5), rng.uniform(0, 0.35))
        self.choose_lines(rng)
        self.choose_outlines(rng)
        self.choose_type(rng, fonts)

    def faded(self, strength: float) -> Colour:
        return mix(self.paper, self.ink, min(strength, 1))

    def choose_lines(self, rng: random.Random) -> None:
        self.thin = rng.choice([1, 2, 2, 2, 3, 3, 4])
        self.thick = rng.randint(self.thin + 1, 8)
        self.border = rng.choice([self.thick, self.thick, rng.randint(self.thick, 10)])
        faint = not self.on_paper and rng.random() < 0.55
        self.thin_ink = self.faded(rng.uniform(0.08, 0.45) if faint else rng.uniform(0.5, 1.3))
        self.thick_ink = self.faded(rng.uniform(0.6, 2.5))
        self.highlights = not self.on_paper and rng.random() < 0.35
        self.shaded_boxes = rng.random() < 0.1

    def choose_outlines(self, rng: random.Random) -> None:
        kinds = {"dashes": 50, "dots": 22, "solid": 12, "colour": 10, "on the line": 6}
        self.outline = rng.choices(list(kinds), list(kinds.values()))[0]
        self.tinted = self.outline == "colour" or rng.random() < 0.12
        self.pen = rng.choice([1, 2, 2, 2, 3] if self.outline != "dots" else [2, 2, 3, 3, 4])
        least = (self.thick + self.pen) // 2 + 2
        self.inset = max(least, round(rng.triangular(4, 16, 8)))
        self.dash = rng.uniform(3, 14) if self.outline != "dots" else self.pen
        self.gap = rng.uniform(2.5, 8) if self.outline != "dots" else rng.uniform(2, 6)
        self.outline_ink = self.faded(rng.uniform(0.4, 1.4))
        if self.outline == "solid":
            self.dash, self.gap = 2.0 * CELL, 0.0
            self.outline_ink = self.faded(rng.uniform(0.25, 0.9))
        if self.outline == "on the line":
            self.inset, self.pen, self.outline_ink = (
                0,
                rng.randint(self.thin + 2, 7),
                self.ink,
            )
            self.dash, self.gap = rng.uniform(6, 14), rng.uniform(5, 9)
            self.thin_ink = self.faded(rng.uniform(0.15, 0.4))
            self.thick_ink = self.faded(rng.uniform(0.3, 0.5))
        self.joined = rng.random() < 0.85

    def choose_type(self, rng: random.Random, fonts: dict[str, int]) -> None:
        face = pick_face(rng, fonts)
        height = rng.triangular(15 if self.on_paper else 11.5, 28, 18)
        self.sum_type = Type(face, height, rng.uniform(0.8, 1.1), rng.uniform(0.84, 1.06))
        self.sum_ink = self.faded(rng.uniform(0.6, 1.8))
        least = self.thick // 2 + rng.choice([0, 1, 2, 2])
        self.sum_x = max(least, min(self.inset + rng.randint(-5, 7), 17))
        self.sum_y = max(least, min(self.inset + rng.randint(-5, 7), 16))
        self.sum_clearing = rng.choice([None, 0, 1, 2, 2, 3, 4, 5])
        # Whether sums stand at the bottom, and whether at the right.
        self.sum_corner = (False, False)
        if self.outline == "colour" and rng.random() < 0.4:
            self.sum_corner = rng.choice([(True, True), (False, True), (True, False)])
        face = face if rng.random() < 0.6 else pick_face(rng, fonts)
        self.digit_type = Type(face, rng.triangular(33, 74, 48), rng.uniform(0.85, 1.12))
        self.digit_shift = rng.gauss(0, 2.5), rng.gauss(2, 4)
        self.digit_ink = self.ink if rng.random() < 0.85 else hue(rng.random(), 0.8, 0.65)
        self.typed_ink = hue(rng.uniform(0.55, 0.65), rng.uniform(0.6, 1), rng.uniform(0.65, 1))
        self.mark_type = Type(face, rng.uniform(11, 20))
        self.hand_face = pick_face(rng, HANDWRITING_FONTS) if rng.random() < 0.2 else None
        self.hand_ink = rng.choice([self.faded(rng.uniform(0.4, 1)), hue(0.63, 0.7, 0.55)])
        self.hand_pen = rng.uniform(1.8, 5.5)


class Drawing:
    """A sheet drawn in a style, with `margin` pixels of page around it."""

    def __init__(self, rng: random.Random, sheet: Sheet, style: Style, margin: int) -> None:
        self.rng, self.sheet, self.style, self.margin = rng, sheet, style, margin
        side = sheet.size * CELL + 2 * margin
        self.image = Image.new("RGB", (side, side), style.paper)
        self.draw = ImageDraw.Draw(self.image)
        self.surround()
        self.fills = self.choose_fills()
        for cell, colour in self.fills.items():
            self.box(*self.origin(cell), CELL, CELL, colour)
        if style.on_paper and rng.random() < 0.3:
            self.show_through()
        self.lines()
        if style.outline != "colour":
            self.outlines()
        self.sums()
        self.pencil_marks()
        self.digits()

    def origin(self, cell: Cell) -> tuple[int, int]:
        return self.margin + cell[1] * CELL, self.margin + cell[0] * CELL

    def box(self, x: float, y: float, width: float, height: float, colour: Colour) -> None:
        left, top = round(x), round(y)
        right, bottom = max(round(x + width) - 1, left), max(round(y + height) - 1, top)
        self.draw.rectangle((left, top, right, bottom), colour)

    def stamp(self, mask: Image.Image, x: float, y: float, colour: Colour) -> None:
        """Inks `mask` with its centre at (x, y)."""
        self.image.paste(colour, (round(x - mask.width / 2), round(y - mask.height / 2)), mask)

    def surround(self) -> None:
        """Bands of colour and lines of type on the page."""
        rng, side = self.rng, self.image.width
        for _ in range(rng.choice([0, 0, 1, 2])):
            depth = self.margin - rng.choice([0, rng.randint(8, 60)])
            start, colour = (
                rng.choice([0, side - depth]),
                self.style.faded(rng.random()),
            )
            band = (0, start, side, depth) if rng.random() < 0.5 else (start, 0, depth, side)
            self.box(*band, colour)
        for _ in range(rng.choice([0, 1, 2, 3])):
            words = Type(self.style.sum_type.face, rng.uniform(16, 40))
            mask = words.set(str(rng.getrandbits(rng.randint(8, 70))))
            y = rng.uniform(0, self.margin - 12 - mask.height / 2)
            self.stamp(mask, rng.uniform(0, side), rng.choice([y, side - y]), self.style.ink)

    def choose_fills(self) -> dict[Cell, Colour]:
        rng, sheet, style = self.rng, self.sheet, self.style
        fills = dict.fromkeys(sheet.cells(), style.paper)
        if style.shaded_boxes and not style.tinted:
            shade, (top, left) = (
                style.faded(rng.uniform(0.08, 0.25)),
                sheet.first_box_line,
            )
            fills |= {(r, c): shade for r, c in fills if ((r - top) // 3 + (c - left) // 3) % 2}
        if style.tinted:
            fills |= self.cage_tints()
        if style.highlights:
            row, column = rng.choice(sheet.cells())
            tint, share = (
                hue(rng.uniform(0.5, 0.7), rng.random(), 0.6),
                rng.uniform(0.1, 0.3),
            )
            for cell in fills:
                crossings = (cell[0] == row) + (cell[1] == column)
                fills[cell] = mix(fills[cell], tint, share * crossings)
        return fills

    def cage_tints(self) -> dict[Cell, Colour]:
        """Colours the cages so that neighbours differ."""
        cage, first, saturation = (
            self.sheet.cage,
            self.rng.random(),
            self.rng.uniform(0.18, 0.45),
        )
        chosen: dict[int, int] = {}
        for number in sorted(set(cage.values())):
            cells = [cell for cell in cage if cage[cell] == number]
            near = {cage.get((r + dr, c + dc), -1) for r, c in cells for dr, dc in SIDES}
            taken = {chosen.get(other) for other in near}
            chosen[number] = next(tint for tint in range(99) if tint not in taken)
        turns = [0, 0.5, 0.25, 0.75, 0.125, 0.625, 0.375, 0.875]
        return {c: hue(first + turns[chosen[n] % 8], saturation, 0.97) for c, n in cage.items()}

    def show_through(self) -> None:
        """The print on the back of the page."""
        rng, side = self.rng, self.image.width
        for _ in range(self.sheet.size * 2):
            text = Type(self.style.digit_type.face, rng.uniform(18, 60)).set(
                str(rng.getrandbits(9))
            )
            mask = text.transpose(Image.Transpose.FLIP_LEFT_RIGHT).point(lambda ink: ink // 11)
            self.stamp(mask, rng.uniform(0, side), rng.uniform(0, side), self.style.ink)

    def lines(self) -> None:
        style, size = self.style, self.sheet.size
        rules = []
        for axis in range(2):
            for i in range(size + 1):
                rule = (style.thin, style.thin_ink)
                if (i - self.sheet.first_box_line[axis]) % 3 == 0:
                    rule = (style.thick, style.thick_ink)
                if i in (0, size):
                    rule = (style.border, style.thick_ink)
                rules.append((*rule, axis, i))
        for width, ink, axis, i in sorted(rules):
            across, along = (
                self.margin + i * CELL - width // 2,
                self.margin - width // 2,
            )
            length = size * CELL + width
            if axis == 0:
                self.box(along, across, length, width, ink)
            else:
                self.box(across, along, width, length, ink)

    def outlines(self) -> None:
        for cell in self.sheet.cage:
            for dr, dc in SIDES:
                beyond = (cell[0] + dr, cell[1] + dc)
                drawn_already = self.style.inset == 0 and dr + dc < 0 and beyond in self.sheet.cage
                if self.sheet.is_outlined(cell, beyond) and not drawn_already:
                    self.outline(cell, dr, dc)

    def outline(self, cell: Cell, dr: int, dc: int) -> None:
        """The outline along one side of a cell."""
        style, (row, column) = self.style, cell

        def shortfall(way: int) -> int:
            beside = (row + way * abs(dc), column + way * abs(dr))
            if self.sheet.is_outlined(cell, beside) or not style.joined:
                return style.inset
            turns = not self.sheet.is_outlined(cell, (beside[0] + dr, beside[1] + dc))
            return -style.inset if turns else 0

        start, end = shortfall(-1), CELL - shortfall(1)
        across = (style.inset if dr + dc < 0 else CELL - style.inset) - style.pen // 2
        x, y = self.origin(cell)
        at = start - self.rng.uniform(0, style.gap)
        while at < end:
            begin, finish = max(at, start), min(at + style.dash, end)
            if finish > begin and dr:
                self.box(x + begin, y + across, finish - begin, style.pen, style.outline_ink)
            elif finish > begin:
                self.box(x + across, y + begin, style.pen, finish - begin, style.outline_ink)
            at += style.dash + style.gap

    def sums(self) -> None:
        style = self.style
        bottom, right = style.sum_corner
        for cell, total in self.sheet.sums.items():
            mask, (x, y) = style.sum_type.set(str(total)), self.origin(cell)
            if style.sum_clearing is not None and style.outline != "colour":
                start = style.thick // 2 + 1
                reach = style.sum_clearing - start
                width, height = (
                    style.sum_x + mask.width + reach,
                    style.sum_y + mask.height + reach,
                )
                self.box(x + start, y + start, width, height, self.fills[cell])
            x += CELL - style.sum_x - mask.width if right else style.sum_x
            y += CELL - style.sum_y - mask.height if bottom else style.sum_y
            self.image.paste(style.sum_ink, (x, y), mask)

    def pencil_marks(self) -> None:
        rng, style = self.rng, self.style
        top = style.sum_y + style.sum_type.height + style.mark_type.height / 2 + 3
        left, ink = rng.uniform(22, 32), style.faded(rng.uniform(0.45, 0.9))
        layout = rng.choice(["keypad", "keypad", "row"])
        if not self.sheet.cage:
            top = left = rng.uniform(16, 24)
        for cell in self.sheet.pencilled:
            x, y = self.origin(cell)
            marks = sorted(rng.sample(range(1, 10), rng.choice([1, 2, 2, 3, 3, 4, 6])))
            if style.on_paper:
                self.jot(cell, marks[:4], top)
            elif layout == "row":
                mask = style.mark_type.set("".join(map(str, marks[:4])))
                self.stamp(mask, x + CELL / 2, y + CELL / 2 + 4, ink)
            else:
                for mark in marks:
                    down, across = divmod(mark - 1, 3)
                    at = (
                        x + left + across * (76 - left) / 2,
                        y + top + down * (79 - top) / 2,
                    )
                    self.stamp(style.mark_type.set(str(mark)), *at, ink)

    def jot(self, cell: Cell, marks: list[int], below_sum: float) -> None:
        rng, (x, y) = self.rng, self.origin(cell)
        height, down = rng.uniform(14, 24), rng.uniform(18, 80)
        left = 56.0 if cell in self.sheet.sums and down < below_sum + 4 else rng.uniform(16, 45)
        for i, mark in enumerate(marks):
            across = left + i * height * 0.8
            if across < 86:
                mask = write(rng, mark, height, min(self.style.hand_pen, 2.5))
                self.stamp(mask, x + across, y + down + rng.gauss(0, 2), self.style.hand_ink)

    def digits(self) -> None:
        rng, sheet, style = self.rng, self.sheet, self.style
        for cell, digit in (sheet.givens | sheet.typed).items():
            (x, y), (dx, dy) = self.origin(cell), style.digit_shift
            ink = style.digit_ink if cell in sheet.givens else style.typed_ink
            self.stamp(
                style.digit_type.set(str(digit)),
                x + CELL / 2 + dx,
                y + CELL / 2 + dy,
                ink,
            )
        for cell, digit in sheet.written.items():
            (x, y), height = self.origin(cell), rng.uniform(38, 68)
            if style.hand_face:
                mask = Type(style.hand_face, height, rng.uniform(0.7, 1.1)).set(str(digit))
                mask = mask.rotate(rng.gauss(-3, 7), Image.Resampling.BILINEAR, expand=True)
            else:
                mask = write(rng, digit, height, style.hand_pen)
            self.stamp(mask, x + rng.gauss(51, 5), y + rng.gauss(52, 4), style.hand_ink)
