# The solver's tests pass on 64-bit ARM, and the command type-checks for Windows, with no warning.
source .ci/cross-rust.sh
need_apt qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross

export RUSTFLAGS="-D warnings"
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER="qemu-aarch64 -L /usr/aarch64-linux-gnu"
options=(--locked --quiet --ignore-rust-version)

cargo check "${options[@]}" --target "$windows" --bin killer-batch
cargo test "${options[@]}" --target "$arm" --no-default-features --lib solver:: |
    tee "$SCRATCH/tests"
grep -q 'test result: ok. [1-9]' "$SCRATCH/tests"
