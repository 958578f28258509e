# Generating, auditing and repairing, at full size and on published puzzles.

daily="$SHARED/corpus/killer/dailykillersudoku.csv"

echo "10,000 generated puzzles are unique by dancing links too, and have their grades"
for grade in easy medium hard expert extreme; do
    "$KILLER_BATCH" generate --count 100 --seed 1 --grade "$grade" --quiet -o "$SCRATCH/$grade.csv"
    rated=$("$KILLER_BATCH" filter "$SCRATCH/$grade.csv" --grade "$grade" --quiet | wc -l)
    [ "$rated" = 101 ]
done
"$KILLER_BATCH" generate --count 9500 --seed 1 --quiet -o "$SCRATCH/any.csv"
"$KILLER_BATCH" check "$SCRATCH" --strategy dlx --timeout 0 --duplicates \
    --require connected,covered,no-givens

echo "a request that cannot be met ends with a message"
status=0
"$KILLER_BATCH" generate --classic --givens 17 --symmetry quarter 2>"$SCRATCH/error" || status=$?
[ "$status" = 2 ]
grep "found no puzzle with 17 givens" "$SCRATCH/error"

echo "the datasets come from their script"
python3 scripts/datasets/make_datasets.py --command "$KILLER_BATCH" --into "$SCRATCH/datasets" \
    grades/{easy,medium,hard,expert,extreme}.csv classic.csv faulty.csv
(cd "$SCRATCH/datasets" && find . -type f) | while read -r name; do
    cmp "$SCRATCH/datasets/$name" "datasets/$name"
done
"$KILLER_BATCH" check datasets/hard.csv datasets/hardest.csv --duplicates

echo "hardening gives the same unique puzzles on any back end"
"$KILLER_BATCH" generate --count 10 --seed 1 --harden 400 --quiet -o "$SCRATCH/hardened.csv"
KILLER_BATCH_SIMD=portable "$KILLER_BATCH" generate --count 10 --seed 1 --harden 400 --quiet |
    cmp - "$SCRATCH/hardened.csv"
"$KILLER_BATCH" check "$SCRATCH/hardened.csv" --strategy dlx --timeout 0

echo "the known repeats among published puzzles are found, and no others"
status=0
"$KILLER_BATCH" check "$daily" "$SHARED/corpus/classic/17-clue.txt" --duplicates --csv \
    >"$SCRATCH/repeats" || status=$?
[ "$status" = 1 ]
[ "$(cut -d, -f1 "$SCRATCH/repeats" | xargs)" = "id 14078 14080" ]

echo "broken puzzles are repaired"
python3 scripts/checks/repair_trial.py datasets/grades/*.csv --command "$KILLER_BATCH"
python3 scripts/checks/repair_trial.py "$daily" "$SHARED/corpus/killer/krazydad.csv" --command "$KILLER_BATCH"
