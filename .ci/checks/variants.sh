# Published variants have their published solutions, Solo and we accept each other's, and a SAT
# solver agrees on chess rules and signs.
need_apt sgt-puzzles cadical
cd "$SCRATCH"

published=$SHARED/corpus/variants/janko.csv
for strategy in bitset dlx; do
    "$KILLER_BATCH" check "$published" --strategy "$strategy"
done

for kind in 2x2k 2x3k 3x3xk 9jk 2x4 6jx; do
    sgt-solo --generate 3 "$kind#1"
done >generated.txt
test "$(wc -l <generated.txt)" = 18
"$KILLER_BATCH" check generated.txt
"$KILLER_BATCH" convert generated.txt --to solo | diff - generated.txt

# Solo accepts each of our IDs: it prints a page for each, and stops at one that it cannot read.
# It solves nothing here, and with --with-solutions it misjudges some unique killers.
"$KILLER_BATCH" convert "$OLDPWD"/datasets/variants/{4x4,6x6,8x8,diagonals,jigsaw,mixed}.csv --to solo >ours.txt
test "$(sgt-solo --print 1x1 <ours.txt | grep -c showpage)" = 120

# cadical finds the stated solution, and none once that is ruled out.
for rules in anti-knight anti-king greater-than; do
    for row in 2 21; do
        sed -n "1p;${row}p" "$OLDPWD/datasets/variants/$rules.csv" >one.csv
        "$KILLER_BATCH" convert one.csv --to dimacs >one.cnf
        found=$({ cadical -q one.cnf || true; } | tr ' ' '\n' | awk '$1 ~ /^[1-9]/ && $1 <= 729')
        test "$(awk '{ printf "%d", ($1 - 1) % 9 + 1 }' <<<"$found")" = "$(tail -n 1 one.csv | cut -d, -f5)"
        { cat one.cnf; sed 's/^/-/' <<<"$found"; echo 0; } >other.cnf
        test "$(cadical -q -f other.cnf || true)" = "s UNSATISFIABLE"
    done
done
