#!/bin/bash
# Usage: deb.sh DEPENDENCY...
# Packs an installation as build/lorimer_<version>_<architecture>.deb, or into $DESTDIR if that is set.
set -euo pipefail
root=$(realpath "$(dirname "$0")/../..")
destination=$(realpath -- "${DESTDIR:-$root/build}")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
umask 022

"$root/pipelines/install/copy.sh" package/usr 2>/dev/null
install -D --mode 644 "$root/LICENSE" package/usr/share/doc/lorimer/copyright
mapfile -t binaries < <(find package/usr/lib/lorimer/build -type f ! -name '*.h')
strip --strip-unneeded "${binaries[@]}"

mapfile -t linked < <(printf '%s\n' "${binaries[@]}" | grep --invert-match '\.a$')
# dpkg-shlibdeps insists on a source package's control file, though it needs nothing from it.
mkdir debian package/DEBIAN
touch debian/control
libraries=$(dpkg-shlibdeps --warnings=0 -O "${linked[@]}")

cat >package/DEBIAN/control <<END
Package: lorimer
Version: $(package/usr/bin/lorimer --version | cut -d ' ' -f 2)
Architecture: $(dpkg --print-architecture)
Maintainer: ${DEBFULLNAME:-Local build} <${DEBEMAIL:-$(id -un)@localhost}>
Section: devel
Priority: optional
Depends: ${libraries#shlibs:Depends=}$(printf ', %s' "$@")
Recommends: afl++, autoconf, automake, libtool, meson
Description: fuzz harness generator for C projects
 Writes fuzz harnesses, proves them by running them, and emits an OSS-Fuzz
 project directory. Evaluates them in AFL++ batches.
END
dpkg-deb --root-owner-group -Zgzip --build package "$destination"
