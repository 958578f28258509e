"""Trains the three small networks of `scan` on grids that it draws itself.

    python scripts/scan/train.py src/scan/models

Needs PyTorch, NumPy, Pillow and the Debian font packages named in scan_glyphs.py. The patches cut
here must match those of src/scan/patches.rs, and the files written those of src/scan/net.rs.
"""

import argparse
import io
import random
import struct
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import torch  # type: ignore[import-not-found, unused-ignore]
from drawing import CELL, SIDES, Drawing, Sheet, Style
from glyphs import TRAINING_FONTS
from PIL import Image, ImageFilter

Array = np.typing.NDArray[Any]
Tensor = Any
SIZE = 5  # Cells along a training grid: small grids give more styles for the time.
PITCH = 60  # Pixels along a cell of the straightened picture.
SIDE = (SIZE + 2) * PITCH
TURNED = 10  # The class of a large digit that is not upright.
functional = torch.nn.functional


def random_sheet(rng: random.Random) -> Sheet:
    sheet = Sheet(SIZE, first_box_line=(rng.randrange(3), rng.randrange(3)))
    killer, uncaged = rng.random() < 0.87, rng.choice([0] * 9 + [0.4])
    for number, cell in enumerate(sheet.cells() if killer else []):
        if cell in sheet.cage or rng.random() < uncaged:
            continue
        cage = [cell]
        for _ in range(rng.choice([0, 2, 2, 3, 3, 4, 6, 9])):
            (row, column), (dr, dc) = rng.choice(cage), rng.choice(SIDES)
            other = (row + dr, column + dc)
            if other > cell and other in sheet.cells() and other not in sheet.cage:
                cage.append(other)
        sheet.cage |= dict.fromkeys(cage, number)
        sheet.sums[cell] = rng.randint(1, rng.choice([19, 29, 45, 45]))
    given = rng.choice([0, 0, 0.15, 0.4]) if killer else 0.45
    entered, pencilled = rng.choice([0, 0, 0.3, 0.6]), rng.choice([0, 0, 0.5])
    for cell in sheet.cells():
        if rng.random() < given:
            sheet.givens[cell] = rng.randint(1, 9)
        elif rng.random() < entered:
            sheet.written[cell] = rng.randint(1, 9)
        elif rng.random() < pencilled:
            sheet.pencilled.append(cell)
    return sheet


def degrade(rng: random.Random, drawn: Image.Image, on_paper: bool, blur: float) -> Array:
    """The grey picture that straightening would give, after a screen or a camera."""
    pitch = rng.triangular(27, 90, 40) if on_paper else rng.triangular(32, 96, 50)
    side = round(pitch * (SIZE + 2))
    filters = [
        Image.Resampling.BOX,
        Image.Resampling.BILINEAR,
        Image.Resampling.LANCZOS,
    ]
    image = drawn.convert("L").resize((side, side), rng.choice(filters))
    if on_paper or rng.random() < 0.2:
        image = image.filter(ImageFilter.GaussianBlur(rng.uniform(0.1, blur) * pitch / 50))
    if rng.random() < 0.25:
        image = image.filter(ImageFilter.UnsharpMask(rng.uniform(1, 2.5), rng.randint(40, 150), 0))
    noise = np.random.default_rng(rng.getrandbits(32))
    pixels = (np.asarray(image, np.float32) / 255) ** np.float32(rng.uniform(0.7, 1.6)) * 255
    if on_paper:
        lights = noise.uniform(rng.uniform(0.5, 1), 1, (rng.randint(2, 9),) * 2).astype(np.float32)
        light = np.asarray(Image.fromarray(lights).resize(image.size, Image.Resampling.BICUBIC))
        pixels = (pixels * rng.uniform(0.4, 0.85) + rng.uniform(0, 45)) * light
    if on_paper or rng.random() < 0.2:
        pixels += noise.standard_normal(pixels.shape, np.float32) * rng.uniform(0.5, 5)
    image = Image.fromarray(pixels.clip(0, 255).astype(np.uint8))
    if on_paper or rng.random() < 0.4:
        file = io.BytesIO()
        image.save(file, "JPEG", quality=rng.randint(35, 92))
        image = Image.open(file)
    scale = side / SIDE
    x, y = rng.uniform(-0.5, 0.5) * scale, rng.uniform(-0.5, 0.5) * scale
    shear = rng.gauss(0, 0.003) * scale
    matrix = (scale, shear, x - shear * SIDE / 2, -shear, scale, y + shear * SIDE / 2)
    straight = image.transform(
        (SIDE, SIDE), Image.Transform.AFFINE, matrix, Image.Resampling.BICUBIC
    )
    return np.asarray(straight)


@dataclass
class Examples:
    """Pictures, and for each network rows of (picture, y, x, labels...)."""

    pictures: Array
    sums: list[tuple[int, ...]] = field(default_factory=list)
    digits: list[tuple[int, ...]] = field(default_factory=list)
    edges: list[tuple[int, ...]] = field(default_factory=list)

    def add(self, rng: random.Random, index: int) -> None:
        sheet, style = random_sheet(rng), Style(rng, TRAINING_FONTS, rng.random() < 0.5)
        if not style.on_paper:
            sheet.typed, sheet.written = sheet.written, {}
        drawn = Drawing(rng, sheet, style, CELL).image
        self.pictures[index] = degrade(rng, drawn, style.on_paper, 1.1 if sheet.cage else 2.6)
        bottom, right = style.sum_corner
        for cell in sheet.cells():
            y, x = (cell[0] + 1) * PITCH, (cell[1] + 1) * PITCH
            busy = cell in sheet.pencilled or cell in sheet.written
            if cell in sheet.sums or rng.random() < (0.3 if busy else 0.12):
                corner = y + (32 if bottom else -4), x + (23 if right else -3)
                self.sums.append((index, *corner, sheet.sums.get(cell, 0)))
            digit = (sheet.givens | sheet.typed | sheet.written).get(cell, 0)
            if digit or rng.random() < (0.6 if busy else 0.12):
                self.digits.append((index, y - 2, x - 2, digit, cell in sheet.written))
        for line in range(SIZE + 1):
            for along in range(SIZE):
                for upright in (False, True):
                    near, far = (line - 1, along), (line, along)
                    near, far = (near[::-1], far[::-1]) if upright else (near, far)
                    sides = [sheet.is_outlined(near, far), sheet.is_outlined(far, near)]
                    sides = [False, False] if style.outline == "colour" else sides
                    place = (line + 1) * PITCH - 20, (along + 1) * PITCH - 2
                    self.edges.append((index, *place, upright, *sides))


def cut(pictures: Array, rows: Array, height: int, width: int) -> Tensor:
    windows = np.lib.stride_tricks.sliding_window_view(pictures, (height, width), (1, 2))  # type: ignore[call-overload, unused-ignore]
    y, x = rows[:, 1].clip(0, SIDE - height), rows[:, 2].clip(0, SIDE - width)
    return torch.from_numpy(windows[rows[:, 0], y, x]).float()[:, None]


def standardise(patches: Tensor) -> Tensor:
    mean = patches.mean((2, 3), keepdim=True)
    spread = (patches - mean).square().mean((2, 3), keepdim=True).sqrt()
    return (mean - patches) / (spread + 0.02 * mean + 1)


def jitter(rng: np.random.Generator, rows: Array, pixels: float) -> Array:
    rows[:, 1:3] += rng.normal(0, pixels, (len(rows), 2)).round().astype(rows.dtype)
    return rows


def sum_loss(net: Any, pictures: Array, rows: Array, rng: np.random.Generator) -> Tensor:
    """Outputs: no sum, then the tens 0 to 4, then the units 0 to 9."""
    out = net(standardise(cut(pictures, jitter(rng, rows, 1.2), 32, 40))).flatten(1)
    values = torch.arange(1, 46)
    logits = torch.cat([out[:, :1], out[:, 1 + values // 10] + out[:, 6 + values % 10]], 1)
    return functional.cross_entropy(logits, torch.from_numpy(rows[:, 3]))


def digit_loss(net: Any, pictures: Array, rows: Array, rng: np.random.Generator) -> Tensor:
    """Outputs: blank, 1 to 9, turned; then whether the digit is handwritten."""
    patches = functional.avg_pool2d(cut(pictures, jitter(rng, rows, 1.8), 64, 64), 2)
    digit, written = torch.from_numpy(rows[:, 3]), torch.from_numpy(rows[:, 4])
    for i in range(len(rows) // 14):
        quarters = i % 3 + 1
        if not written[i] and not (quarters == 2 and int(digit[i]) in (1, 6, 8, 9)):
            patches[i] = patches[i].rot90(quarters, (1, 2)).clone()
            digit[i] = TURNED if digit[i] else 0
    out = net(standardise(patches)).flatten(1)
    hand = functional.binary_cross_entropy_with_logits(out[:, 11], written.float(), digit > 0)
    return functional.cross_entropy(out[:, :11], digit) + hand


def edge_loss(net: Any, pictures: Array, rows: Array, rng: np.random.Generator) -> Tensor:
    """Outputs: is a grid line; is a wall; outline on the near side; on the far; the line's offset."""
    count = len(rows)
    wide = rng.random(count) < 0.35
    shift = np.where(wide, rng.integers(-14, 15, count), rng.normal(0, 1.2, count).round())
    miss = rng.random(count)
    mid_cell, off_grid = miss < 0.08, miss > 0.95
    shift[mid_cell] = (rng.integers(23, 38, count) * rng.choice([-1, 1], count))[mid_cell]
    rows[:, 1] -= shift.astype(rows.dtype)
    rows[:, 2] += (rng.normal(0, 1, count) * np.where(wide, 6, 1.5)).round().astype(rows.dtype)
    rows[off_grid, 2] = rng.choice([0, SIDE], count)[off_grid]
    upright = torch.from_numpy(rows[:, 3] == 1)[:, None, None, None]
    across, down = (
        cut(pictures, rows, 40, 64),
        cut(pictures, rows[:, [0, 2, 1]], 64, 40),
    )
    patches = functional.avg_pool2d(torch.where(upright, down.transpose(2, 3), across), (1, 2))
    out = net(standardise(patches)).flatten(1)
    line = torch.from_numpy(~(mid_cell | off_grid)).float()
    sides = torch.from_numpy(rows[:, 4:6]).float()
    logistic = functional.binary_cross_entropy_with_logits
    offset = torch.from_numpy(shift).float() / 4
    error = functional.smooth_l1_loss(out[:, 4], offset, reduction="none", beta=0.2)
    return (
        0.5 * logistic(out[:, 0], line)
        + 2 * logistic(out[:, 1], sides.amax(1), line)
        + logistic(out[:, 2:4], sides, line[:, None])
        + 0.5 * (error * line).mean()
    )


@dataclass
class Layer:
    """A convolution; one whose kernel spans its whole input is a dense layer."""

    outputs: int
    kernel: tuple[int, int] = (3, 3)
    stride: int = 1
    padding: int = 1
    pool: bool = False


def head(height: int, width: int, hidden: int, outputs: int) -> list[Layer]:
    return [
        Layer(hidden, (height, width), padding=0),
        Layer(outputs, (1, 1), padding=0),
    ]


STEM = Layer(16, (5, 5), stride=2, padding=2)
Loss = Callable[[Any, Array, Array, np.random.Generator], Tensor]
# Each network's layers, its loss, and how many batches it learns from.
NETWORKS: dict[str, tuple[list[Layer], Loss, int]] = {
    "edges": (
        [STEM, Layer(24, stride=2), Layer(32, pool=True), *head(5, 4, 64, 5)],
        edge_loss,
        7000,
    ),
    "sums": (
        [
            STEM,
            Layer(32, pool=True),
            Layer(56, pool=True),
            Layer(64),
            *head(4, 5, 96, 16),
        ],
        sum_loss,
        10000,
    ),
    "digits": (
        [
            STEM,
            Layer(32, stride=2),
            Layer(48, pool=True),
            Layer(48),
            *head(4, 4, 64, 12),
        ],
        digit_loss,
        6000,
    ),
}
BATCH = 128


def build(layers: list[Layer]) -> Any:
    blocks, inputs = [], 1
    for layer in layers:
        block = [torch.nn.Conv2d(inputs, layer.outputs, layer.kernel, layer.stride, layer.padding)]
        block += [torch.nn.MaxPool2d(2)] * layer.pool
        if layer is not layers[-1]:
            block += [torch.nn.BatchNorm2d(layer.outputs), torch.nn.ReLU(inplace=True)]
        blocks.append(torch.nn.Sequential(*block))
        inputs = layer.outputs
    return torch.nn.Sequential(*blocks).to(memory_format=torch.channels_last)


def train(name: str, examples: Examples, seed: int, effort: float) -> Any:
    layers, loss_of, batches = NETWORKS[name]
    batches = round(batches * effort)
    torch.manual_seed(seed)
    rng, rows, net = (
        np.random.default_rng(seed),
        np.array(getattr(examples, name)),
        build(layers),
    )
    optimiser = torch.optim.AdamW(net.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 5e-3, batches, pct_start=0.12)
    total = 0.0
    for batch in range(1, batches + 1):
        loss = loss_of(net, examples.pictures, rows[rng.integers(0, len(rows), BATCH)], rng)
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
        total += loss.item()
        if batch % 500 == 0:
            print(
                f"{name}: batch {batch} of {batches}, loss {total / 500:.4f}",
                flush=True,
            )
            total = 0.0
    return net.eval()


def export(net: Any, layers: list[Layer]) -> bytes:
    """For each layer: six bytes of shape; a scale and a bias for each output; 8-bit weights."""
    data = b""
    for block, layer in zip(net, layers, strict=True):
        weights, bias = block[0].weight.detach(), block[0].bias.detach()
        step = weights.abs().amax((1, 2, 3)).clamp(min=1e-9) / 127
        gain = torch.ones_like(bias)
        if layer is not layers[-1]:
            norm = block[-2]
            gain = norm.weight.detach() / (norm.running_var + norm.eps).sqrt()
            bias = (bias - norm.running_mean) * gain + norm.bias.detach()
        shape = (layer.outputs, *layer.kernel, layer.stride, layer.padding, layer.pool)
        data += struct.pack("6B", *shape)
        data += torch.stack([step * gain, bias], 1).numpy().astype("<f4").tobytes()
        data += (weights.permute(2, 3, 1, 0) / step).round().to(torch.int8).numpy().tobytes()
    return data


def draw_examples(grids: int, seed: int) -> Examples:
    rng, examples = (
        random.Random(seed),
        Examples(np.zeros((grids, SIDE, SIDE), np.uint8)),
    )
    for index in range(grids):
        examples.add(rng, index)
    return examples


def main() -> None:
    parser = argparse.ArgumentParser(description="Trains the networks of `killer-batch scan`.")
    parser.add_argument("folder", type=Path, help="where to write the networks")
    parser.add_argument("--only", choices=NETWORKS, nargs="+", default=list(NETWORKS))
    parser.add_argument("--grids", type=int, default=12000, help="how many grids to draw")
    parser.add_argument("--effort", type=float, default=1, help="scales the training time")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    examples = draw_examples(args.grids, args.seed)
    for name in args.only:
        net = train(name, examples, args.seed, args.effort)
        (args.folder / f"{name}.bin").write_bytes(export(net, NETWORKS[name][0]))


if __name__ == "__main__":
    main()
