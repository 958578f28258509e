# The page: its formatting, lints and types, and then its tests in Chromium against `serve`.
source .ci/browser.sh

prettier --print-width 100 --check {page,site}/'**/*.{js,css}' tests/browser/{,site/}*.js examples/*.mjs
eslint --config tests/browser/eslint.config.js --max-warnings 0 page site tests/browser examples
tsc --project tests/browser
browser_tests tests/browser/*.test.js
