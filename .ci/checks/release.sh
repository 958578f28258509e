# What was written against the release, or stored with it, keeps working.
release=7daa42a

echo "the files that the release stored, and what was recorded of it, are unchanged"
sha256sum --quiet --check tests/release/frozen.sha256

echo "flags, values, columns and routes"
python3 scripts/released_command.py "$KILLER_BATCH" tests/release

echo "the Rust documentation has no warning"
RUSTDOCFLAGS="-D warnings" cargo doc --locked --quiet --no-deps --lib

echo "the Rust and Python interfaces"
need_pip -r scripts/release-requirements.txt
old=$SCRATCH/release
mkdir "$old"
git archive "$release" | tar -x -C "$old"

# Rustdoc's JSON is unstable. Were cargo itself to see RUSTC_BOOTSTRAP, it would build again the
# dependencies that the lints have just checked.
printf '#!/bin/sh\nRUSTC_BOOTSTRAP=1 exec rustdoc "$@"\n' >"$SCRATCH/rustdoc"
chmod +x "$SCRATCH/rustdoc"
describe() {
    RUSTDOC=$SCRATCH/rustdoc cargo rustdoc --locked --quiet --lib --manifest-path "$1/Cargo.toml" \
        --target-dir target -- -Z unstable-options --output-format json --cap-lints allow \
        --document-private-items --document-hidden-items
    mv target/doc/killer_batch.json "$2"
}
describe "$old" "$SCRATCH/old.json"
describe . "$SCRATCH/new.json"
python3 scripts/released_library.py "$SCRATCH"/{old,new}.json "$old/python" python

# Even for a debug build it asks for optimised dependencies, which take 25 minutes of a core.
[ "$(cargo semver-checks --version 2>/dev/null)" = "cargo-semver-checks 0.51.0" ] ||
    CARGO_PROFILE_DEV_DEBUG=0 cargo install cargo-semver-checks --version 0.51.0 --locked --debug \
        --quiet --config 'profile.dev.package."*".opt-level=0'
cargo semver-checks --release-type minor \
    --baseline-rustdoc "$SCRATCH/old.json" --current-rustdoc "$SCRATCH/new.json"
