# What follows the released manual, or was stored with a release, keeps working.

echo "the files that releases stored are unchanged"
sha256sum --quiet --check tests/stored/stored.sha256

echo "flags, values, columns and routes"
python3 scripts/checks/released_command.py "$KILLER_BATCH" tests/interface

echo "each page of the manual that has Rust in it is among the tests"
for page in $(grep -l '^```rust' README.md CHANGELOG.md docs/*.md); do
    grep -qF "include_str!(\"../$page\")" src/lib.rs || { echo "src/lib.rs lacks $page"; exit 1; }
done

echo "the Rust documentation has no warning"
RUSTDOCFLAGS="-D warnings" cargo doc --locked --quiet --no-deps --lib
