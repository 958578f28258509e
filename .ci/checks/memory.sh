# The largest drawings and pictures that the manual allows work, or are refused, within 1 GB.
cd "$SCRATCH"
"$KILLER_BATCH" generate --count 100 --seed 1 --quiet -o book.csv
copies() { awk -v count="$1" 'NR == 1; NR > 1 { for (i = 0; i < count; i++) print }' book.csv; }

# A blank PNG of this side, depth and colour type, and so many bytes a pixel.
blank() {
    python3 - "$@" <<'PYTHON'
import struct, sys, zlib
side, depth, colour, size = map(int, sys.argv[1:])
packer, row = zlib.compressobj(1), bytes(1 + side * size)
data = b"".join(packer.compress(row) for _ in range(side)) + packer.flush()
head = struct.pack(">IIBBBBB", side, side, depth, colour, 0, 0, 0)
sys.stdout.buffer.write(b"\x89PNG\r\n\x1a\n")
for chunk in b"IHDR" + head, b"IDAT" + data, b"IEND":
    sys.stdout.buffer.write(struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)))
PYTHON
}
blank 11000 16 2 6 >deep.png
blank 11000 8 2 3 >wide.png

ulimit -v 1000000
status=0
"$KILLER_BATCH" scan deep.png wide.png wide.png --threads 2 2>errors || status=$?
[ "$status" = 2 ]
grep 'deep.png: .* MB of memory' errors
[ "$(grep -c 'wide.png: no sudoku grid' errors)" = 2 ]

copies 100 | "$KILLER_BATCH" render - --solutions --threads 2 -o sheet.svg
"$KILLER_BATCH" render book.csv --solutions --threads 2 -o sheet.png
copies 1000 | "$KILLER_BATCH" render - --solutions --threads 2 -o book.pdf
[ "$(grep -ac /MediaBox book.pdf)" = $((25000 + 16667)) ]
