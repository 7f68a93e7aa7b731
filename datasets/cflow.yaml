debian: {package: cflow, version: "1:1.7-4"}
upstream:
  homepage: https://www.gnu.org/software/cflow
  repository: https://git.savannah.gnu.org/git/cflow.git
  archive: https://ftp.gnu.org/gnu/cflow/cflow-1.7.tar.gz
packages: [flex]
build: |
  ./configure --disable-nls
  make -C gnu -j "$JOBS" AUTOCONF=: AUTOHEADER=: AUTOMAKE=: ACLOCAL=:
  make -C src -j "$JOBS" AUTOCONF=: AUTOHEADER=: AUTOMAKE=: ACLOCAL=:
  archive-objects --application src/cflow libcflow.a
libraries: [libcflow.a]
application: true
headers: [cflow.h]
include_dirs: [., src, gnu]
defines: [HAVE_CONFIG_H]
