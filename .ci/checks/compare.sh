# The CP-SAT adapter and the Rust example agree with the built-in strategies, decoys included.
need_pip -r scripts/bench/requirements.txt
killers="$SHARED/corpus/killer/dailykillersudoku.csv"
mixed=tests/stored/compare-v1/puzzles.csv
quick=(--runs 1 --warm-up 0 --timeout 20s)

"$KILLER_BATCH" compare "$killers" "$mixed" "${quick[@]}" --sample 20 -o "$SCRATCH/peer" \
    --strategies bitset,bitset-portable,bitset-no45,bitset-noweights,bitset-eager-nosets,dlx \
    --peer cpsat='python3 scripts/cpsat_peer.py'
[ "$(grep -c ',unique,' "$SCRATCH/peer/times.csv")" = $((7 * (20 + 6))) ]

# The same adapter, made to stop at its first solution, must be caught.
sed 's/enumerate_all_solutions = True/enumerate_all_solutions = False/' scripts/cpsat_peer.py \
    >"$SCRATCH/lazy.py"
status=0
"$KILLER_BATCH" compare "$killers" "${quick[@]}" --sample 2 --strategies bitset \
    --peer lazy="python3 '$SCRATCH/lazy.py'" 2>"$SCRATCH/lazy.log" || status=$?
[ "$status" = 1 ]
grep -q 'lazy was wrong on the decoy' "$SCRATCH/lazy.log"

cargo run --locked --quiet --example own_solver -- "$mixed" "$SCRATCH/example"
[ "$(grep -c ',fewest-first,unique,' "$SCRATCH/example/times.csv")" = 6 ]
