debian: {package: giflib, version: 5.2.1-2.5+deb12u1}
upstream:
  homepage: https://giflib.sourceforge.net
  repository: https://git.code.sf.net/p/giflib/code
  release: 5.2.1
build: make -j "$JOBS" libgif.a
libraries: [libgif.a]
headers: [gif_lib.h]
include_dirs: [.]
