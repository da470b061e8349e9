#!/usr/bin/env bash
# Checks the web page's formatting, lint and types. With --fix, it formats the page first. It needs npm.
set -euo pipefail
cd "$(dirname "$0")/.."

tools=tools/web-lint
if [[ ! $tools/node_modules/.package-lock.json -nt $tools/package-lock.json ]]; then
	npm ci --prefix $tools --ignore-scripts --no-audit --no-fund --loglevel=error
fi
PATH=$PWD/$tools/node_modules/.bin:$PATH

formatting=--check
if [[ ${1:-} == --fix ]]; then
	formatting=--write
fi
prettier $formatting --log-level=warn --print-width=120 web $tools/eslint.config.js
eslint --config $tools/eslint.config.js --max-warnings=0 web
tsc --project web/jsconfig.json
