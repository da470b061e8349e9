#!/usr/bin/env bash
# Unpacks syslog-ng into build-syslog-ng/ for the tests. Installing it would remove rsyslog.
set -euo pipefail
cd "$(dirname "$0")/.."

[[ ! -d build-syslog-ng ]] || exit 0
mapfile -t packages < <(apt-get install --simulate --no-install-recommends --reinstall syslog-ng-core |
	awk '$1 == "Inst" { print $2 }')
tools/unpack-debs.sh build-syslog-ng "${packages[@]}"
