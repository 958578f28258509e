# The static site builds, and passes the page's tests offline under a sub-path.
# One more is in Firefox, and one in WebKit.
source .ci/browser.sh
need_apt firefox-esr webkit2gtk-driver xvfb xauth &
browsers_install=$!
source .ci/cross-rust.sh

export SITE=$SCRATCH/site
build() { scripts/build_site.sh "$1" --quiet --ignore-rust-version; }

echo "a folder that is no build of the site is refused"
mkdir "$SCRATCH/mine"
echo mine >"$SCRATCH/mine/index.html"
build "$SCRATCH/mine" 2>"$SCRATCH/refusal" && exit 1
grep -q 'nor an earlier build' "$SCRATCH/refusal"
[ "$(ls "$SCRATCH/mine") $(cat "$SCRATCH/mine/index.html")" = "index.html mine" ]

echo "an earlier build is replaced, and what its owner added stays"
mkdir -p "$SITE/v1"
echo v1 >"$SITE/killer-batch-site.txt"
touch "$SITE/v1/main.js" "$SITE/CNAME"
build "$SITE"
[ ! -e "$SITE/v1" ]
[ -e "$SITE/CNAME" ]

wait "$browsers_install"
# These five try the page's own code at length, which `web` has done, and ask no route that the
# others do not.
mapfile -t shared < <(ls tests/browser/*.test.js | grep -v '/\(hints\|history\|input\|monkey\|taps\)\.')
browser_tests tests/browser/site/*.test.js "${shared[@]}"
