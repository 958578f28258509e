# Real files read as they should, and Solo and we accept each other's puzzles.
need_apt sgt-puzzles

python3 scripts/checks/formats.py "$KILLER_BATCH" "$SHARED/formats"
python3 scripts/checks/reported.py "$KILLER_BATCH" "$SHARED/reported"

cd "$SCRATCH"

# We solve what Solo generates, and write each ID back as Solo wrote it.
{
    sgt-solo --generate 5 '3x3k#1'
    sgt-solo --generate 5 '3x3da#1'
} > generated.txt
test "$(wc -l < generated.txt)" = 10
"$KILLER_BATCH" check generated.txt
"$KILLER_BATCH" convert generated.txt --to solo | diff - generated.txt

# Solo prints a page for each of our IDs, and stops at one that it cannot read.
head -n 201 "$SHARED/corpus/killer/krazydad.csv" > killers.csv
head -n 100 "$SHARED/corpus/classic/17-clue.txt" | grep -v '^#' > classics.txt
"$KILLER_BATCH" convert killers.csv classics.txt --to solo > ours.txt
pages=$(sgt-solo --print 1x1 < ours.txt | grep -c showpage)
test "$pages" = $((200 + $(wc -l < classics.txt)))
echo "Solo read $pages of our IDs"
