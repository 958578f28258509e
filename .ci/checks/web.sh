# The page: its formatting, lints and types, and then its tests in Chromium.
command -v chromium >/dev/null || need_apt chromium
command -v npm >/dev/null || need_apt nodejs npm
npm ci --prefix tests/browser --silent --prefer-offline --no-audit --no-fund --ignore-scripts
PATH="$PWD/tests/browser/node_modules/.bin:$PATH"

prettier --print-width 100 --check 'src/web/page/*.{js,css}' 'tests/browser/*.js'
eslint --config tests/browser/eslint.config.js --max-warnings 0 src/web/page tests/browser
tsc --project tests/browser
TMPDIR="$SCRATCH" node --test --test-reporter=spec tests/browser/*.test.js
