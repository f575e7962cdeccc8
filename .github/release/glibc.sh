#!/usr/bin/env bash
# usage: .github/release/glibc.sh FOLDER, on the machine that has linked the Linux program
# The program has glibc inside, so LGPL 2.1, section 6, asks for the licence's text and the library's
# source beside it. This leaves both in FOLDER. apt must know its source packages (deb-src).
set -euo pipefail
mkdir -p "${1:?FOLDER}/source"
cd "$1"
version=$(dpkg-query --show --showformat '${source:Version}' libc6-dev)

cat - /usr/share/doc/libc6/copyright /usr/share/common-licenses/LGPL-2.1 >GLIBC-NOTICES.txt <<NOTICE
This program is linked statically with the GNU C Library, version $version, under the
GNU Lesser General Public License, version 2.1 or later, whose text ends this file.

The library's source is strlint-glibc-source.tar, and strlint's own is the source code archive.
Both are offered in the same place as this download. To link strlint with a library that you have
changed, install that library and run .github/release/build.sh x86_64-unknown-linux-gnu.

NOTICE
(cd source && apt-get source --download-only "glibc=$version")
tar -cf strlint-glibc-source.tar -C source .
rm -r source
