debian: {package: lcms2, version: 2.14-2+deb12u1}
upstream:
  homepage: https://www.littlecms.com
  repository: https://github.com/mm2/Little-CMS
  release: lcms2.14
build: |
  ./configure --disable-shared --without-jpeg --without-tiff
  make -C src -j "$JOBS" AUTOCONF=: AUTOHEADER=: AUTOMAKE=: ACLOCAL=:
libraries: [src/.libs/liblcms2.a]
link_flags: [-lm, -lpthread]
headers: [lcms2.h]
include_dirs: [include]
