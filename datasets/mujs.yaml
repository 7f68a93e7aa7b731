debian: {package: mujs, version: 1.3.2-1}
upstream:
  homepage: https://mujs.com
  repository: https://git.ghostscript.com/mujs.git
  release: 1.3.2
build: make static
libraries: [build/release/libmujs.a]
link_flags: [-lm]
headers: [mujs.h]
include_dirs: [.]
