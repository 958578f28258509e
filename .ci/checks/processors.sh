# The solver's tests pass on 64-bit ARM, and the command type-checks for Windows, with no warning.

arm=aarch64-unknown-linux-gnu
windows=x86_64-pc-windows-msvc
# The newest Rust for which conda-forge has both targets' standard libraries.
version=1.94
rust=$PWD/target/cross-rust-$version

if [ ! -x "$rust/bin/cargo" ]; then
    if ! command -v micromamba >/dev/null; then
        echo "this check gets Rust for other targets with micromamba; install that first" >&2
        exit 1
    fi
    micromamba create --yes --quiet --prefix "$rust" --override-channels --channel conda-forge \
        "rust=$version" "rust-std-$arm=$version" "rust-std-$windows=$version"
fi
need_apt qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross

export PATH="$rust/bin:$PATH"
export CARGO_TARGET_DIR=$PWD/target/cross RUSTFLAGS="-D warnings"
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER="qemu-aarch64 -L /usr/aarch64-linux-gnu"
options=(--locked --quiet --ignore-rust-version)

cargo check "${options[@]}" --target "$windows" --bin killer-batch
cargo test "${options[@]}" --target "$arm" --no-default-features --lib solver:: |
    tee "$SCRATCH/tests"
grep -q 'test result: ok. [1-9]' "$SCRATCH/tests"
