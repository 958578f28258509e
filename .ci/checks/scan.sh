# Real screenshots and photos: nearly all are read exactly, and every mistake is marked.
# Exit code 1 only says that some picture failed; the score judges that.
"$KILLER_BATCH" scan "$SHARED/scans" -o "$SCRATCH/read.csv" || [ $? = 1 ]
python3 scripts/scan/score.py "$SHARED/scans/truth.csv" --least 25 --exact times-photo.png --strict \
    <"$SCRATCH/read.csv"
