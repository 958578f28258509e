"""Draw docs/performance.svg from the table of peers in docs/performance.md."""

import math
import re
from pathlib import Path

DOCS = Path(__file__).resolve().parents[2] / "docs"
ROW = re.compile(r"^\| (\S+) \|[^|]+\|[^|]+\| (ISS|tdoku)[^|]*\| \*\*([\d.]+)\*\* \|", re.MULTILINE)
COLOURS = {"ISS": "#2563eb", "tdoku": "#c2410c"}
WIDTH, LEFT, TOP, PITCH, DECADE = 720, 150, 56, 26, 180


def x_of(ratio: float) -> float:
    return LEFT + DECADE * math.log10(ratio)


def main() -> None:
    rows = ROW.findall((DOCS / "performance.md").read_text(encoding="utf-8"))
    if not rows:
        raise SystemExit("docs/performance.md has no table of peers")
    bottom = TOP + PITCH * len(rows)
    parts = [
        (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {bottom + 32}"'
            f' width="{WIDTH}" font-family="sans-serif" font-size="13" fill="#1f2937">'
        ),
        '<rect width="100%" height="100%" fill="#fff"/>',
        (
            '<text x="16" y="28" font-size="15" font-weight="bold">'
            "Times as fast as the other solver: the whole command, one thread</text>"
        ),
    ]
    for tick in (1, 3, 10, 30, 100, 300):
        x = x_of(tick)
        parts.append(f'<path d="M{x:.1f} {TOP - 6}V{bottom}" stroke="#d1d5db"/>')
        parts.append(f'<text x="{x:.1f}" y="{bottom + 18}" text-anchor="middle">{tick}</text>')
    for index, (name, peer, ratio) in enumerate(rows):
        y, end = TOP + PITCH * index, x_of(float(ratio))
        parts.append(f'<text x="{LEFT - 8}" y="{y + 14}" text-anchor="end">{name}</text>')
        parts.append(f'<path d="M{LEFT} {y}H{end:.1f}v18H{LEFT}z" fill="{COLOURS[peer]}"/>')
        parts.append(f'<text x="{end + 6:.1f}" y="{y + 14}">{ratio} times {peer}</text>')
    (DOCS / "performance.svg").write_text("\n".join([*parts, "</svg>\n"]), encoding="utf-8")


if __name__ == "__main__":
    main()
