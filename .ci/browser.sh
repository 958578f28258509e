# Sourced by the checks that drive a browser: installs Chromium and the page's tools.
command -v chromium >/dev/null || need_apt chromium
command -v npm >/dev/null || need_apt nodejs npm
npm ci --prefix tests/browser --silent --prefer-offline --no-audit --no-fund --ignore-scripts
PATH="$PWD/tests/browser/node_modules/.bin:$PATH"

browser_tests() {
    TMPDIR="$SCRATCH" node --test --test-reporter=spec --test-concurrency=2 "$@"
}
