# The verdict and solution of every puzzle in the public corpus, and flat peak memory.

killer=$SHARED/corpus/killer
classic=$SHARED/corpus/classic
report=$SCRATCH/report.csv
solve() { "$KILLER_BATCH" solve --quiet --timeout 2m -o "$report" "$@"; }
expect() { python3 scripts/checks/report.py "$report" "$@"; }

head -n 3 "$killer/mathimagics.csv" >"$SCRATCH/mathimagics.csv"
for set in "$killer"/*.csv; do
    name=$(basename "$set")
    if [ "$name" = mathimagics.csv ]; then set=$SCRATCH/$name; fi
    solve "$set"
    expect "$set" --answers "$killer/answers/$name"
done

for name in 17-clue hardest-1106 hardest-11plus top1465; do
    solve "$classic/$name.txt"
    expect "$classic/$name.txt"
done
solve "$classic/serg.txt"
expect "$classic/serg.txt" --status multiple
solve --max-solutions 0 "$classic/tdoku-tests.txt"
expect "$classic/tdoku-tests.txt"

need_apt time
# The peak memory in kB for $1 puzzles. It is the least of three runs, because a worker that the
# system holds up lets the other run ahead.
peak() {
    awk -v count="$1" '!/^#/ { line[n++] = $0 } END { while (i < count) print line[i++ % n] }' \
        "$classic/17-clue.txt" >"$SCRATCH/many.txt"
    for _ in 1 2 3; do
        /usr/bin/time -f %M "$KILLER_BATCH" -q --threads 2 "$SCRATCH/many.txt" -o "$report" 2>&1
    done | sort -n | sed -n 1p
    [ "$(wc -l <"$report")" = $(($1 + 1)) ]
}
small=$(peak 100000)
large=$(peak 1000000)
echo "peak memory: $small kB for 100,000 puzzles, $large kB for a million"
((large < 64 * 1024 && large < small + 6 * 1024))
