debian: {package: libyaml, version: 0.2.5-1}
upstream:
  homepage: https://pyyaml.org/wiki/LibYAML
  repository: https://github.com/yaml/libyaml
  release: 0.2.5
packages: [cmake]
build: |
  cmake -S . -B _build -DBUILD_SHARED_LIBS=OFF -DBUILD_TESTING=OFF
  cmake --build _build -j "$JOBS"
libraries: [_build/libyaml.a]
headers: [yaml.h]
include_dirs: [include]
