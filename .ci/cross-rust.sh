# Sourced by the checks that build for other targets: puts a Rust that has them first on the PATH.

arm=aarch64-unknown-linux-gnu
windows=x86_64-pc-windows-msvc
wasm=wasm32-unknown-unknown
# The newest Rust for which conda-forge has all three standard libraries.
version=1.94
rust=$PWD/target/cross-rust-$version

(
    flock 9
    [ ! -d "$rust/lib/rustlib/$wasm" ] || exit 0
    if ! command -v micromamba >/dev/null; then
        echo "this check gets Rust for other targets with micromamba; install that first" >&2
        exit 1
    fi
    rm -rf "$rust"
    micromamba create --yes --quiet --prefix "$rust" --override-channels --channel conda-forge \
        "rust=$version" "rust-std-"{$arm,$windows,$wasm}"=$version"
) 9>"$LOCKS/rust"

export PATH="$rust/bin:$PATH" CARGO_TARGET_DIR=$PWD/target/cross
