#!/usr/bin/env bash
# unpack-debs.sh FOLDER PACKAGE...
# Unpacks Debian packages that the tests need but that must not be installed, such as a kernel.
set -euo pipefail

folder=$(realpath -m "$1")
shift
rm -rf "$folder.new"
mkdir -p "$folder.new/debs"
(cd "$folder.new/debs" && apt-get download -qq -o APT::Sandbox::User="$(id -un)" "$@")
for deb in "$folder.new"/debs/*.deb; do
	dpkg-deb -x "$deb" "$folder.new"
done
rm -rf "$folder.new/debs" "$folder"
mv "$folder.new" "$folder"
