#!/usr/bin/env bash
# Builds the page as static files that need no server: see docs/site.md.
set -euo pipefail

fail() {
    echo "build_site.sh: $*" >&2
    exit 2
}

case "${1:--}" in -*) fail "usage: build_site.sh FOLDER [OPTIONS OF CARGO BUILD]" ;; esac
folder=$1
shift
root=$(CDPATH='' cd "$(dirname "$0")/.." && pwd)
target=wasm32-unknown-unknown
target_dir=${CARGO_TARGET_DIR:-$root/target}
# Marks a folder as a build of the site, and names its version.
stamp=killer-batch-site.txt

earlier=
if [ -f "$folder/$stamp" ]; then
    earlier=$(grep -Ex 'v[0-9]+' "$folder/$stamp") || fail "$folder/$stamp names no version"
elif [ -e "$folder" ] && { [ ! -d "$folder" ] || [ -n "$(ls -A "$folder")" ]; }; then
    fail "$folder is neither empty nor an earlier build of the site; name a new folder"
fi

command -v cargo >/dev/null || fail "this needs Rust, and cargo was not found"
if [ ! -d "$(rustc --print target-libdir --target $target)" ]; then
    fail "this Rust cannot build WebAssembly. Run \`rustup target add $target\`," \
        "or install your package manager's rust-std for $target"
fi

# The paths in the library's messages should not tell visitors whose computer built it.
flags=(-Ctarget-feature=+simd128 "--remap-path-prefix=${CARGO_HOME:-$HOME/.cargo}=cargo")
CARGO_ENCODED_RUSTFLAGS=$(IFS=$'\x1f' && echo "${flags[*]}") \
    cargo build --locked --manifest-path "$root/site/Cargo.toml" --profile site \
    --target $target --target-dir "$target_dir" "$@"

stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
files=$stage/files
mkdir "$files"
cp -R "$root"/page/* "$files"
cp -R "$root"/site/page/* "$files"
cp "$target_dir/$target/site/killer_batch_site.wasm" "$files/library.wasm"
sed "/<meta charset/r $root/site/head.html" "$files/index.html" >"$stage/index.html"
rm "$files/index.html"
cp "$root"/site/manifest.json "$stage"
# Browsers that have stored the site look for its updates under this name.
cp "$root"/site/service-worker.js "$stage/keeper.js"

export LC_ALL=C
version=v$(cd "$stage" && find . -type f | sort | xargs cksum | cksum | cut -d' ' -f1)
list=$(cd "$files" && find . -type f | sort | sed "s|^\.|$version|" | tr '\n' ' ')

# What names the new version is written after it, and what else is in the folder stays.
mkdir -p "$folder/$version"
cp -R "$files"/* "$folder/$version"
echo "$version" >"$folder/$stamp"
for name in manifest.json index.html keeper.js; do
    sed "s|@VERSION@|$version|; s|@FILES@|${list}manifest.json index.html|" "$stage/$name" \
        >"$folder/$name"
done
[ -z "$earlier" ] || [ "$earlier" = "$version" ] || rm -rf "${folder:?}/$earlier"
echo "The site is in $folder. Put all of it on any web host, at an https address."
