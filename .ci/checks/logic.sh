# The human techniques never remove a digit of the solution, and the rating agrees with people.
need_pip -r scripts/rating/requirements.txt
killers="$SHARED/corpus/killer"
hard="$SHARED/corpus/hard"

{
    head -n 1 "$killers/krazydad.csv"
    awk 'FNR > 1 && FNR % 30 == 0' "$killers/krazydad.csv" "$killers/dailykillersudoku.csv"
    awk 'FNR > 1 && FNR % 10 == 2' "$killers"/{tarek,extreme,hs}.csv "$hard"/{thinned,scattered}.csv
    awk 'FNR > 1' "$hard"/{assassins,hand-set}.csv "$SHARED/corpus/variants/janko.csv" \
        datasets/variants/*.csv
} >"$SCRATCH/sample.csv"
PUZZLES="$SCRATCH/sample.csv" cargo test --locked --lib -- --ignored --exact \
    logic::tests::corpus::no_step_removes_a_digit_of_the_solution | tee "$SCRATCH/soundness.txt"
grep -q ' 1 passed' "$SCRATCH/soundness.txt"

echo "killers that people solved by logic need no trial"
without_trial() { "$KILLER_BATCH" filter "$1" --no-guessing --quiet | tail -n +2 | wc -l; }
[ "$(without_trial "$hard/assassins.csv")" -ge 24 ]
[ "$(without_trial "$hard/hand-set.csv")" -ge 33 ]

python3 -B scripts/rating/measure.py "$KILLER_BATCH" "$SHARED/corpus" --sample 4000
