# OSS-Fuzz's image is Ubuntu 24.04, and recipes name Debian's packages. Most names are the same. These are not,
# or hold a version that Ubuntu lacks: each is a regular expression for a whole name, and what stands for it.
renamed:
  'libjpeg62-turbo-dev': libjpeg-turbo8-dev
  'libjpeg62-turbo': libjpeg-turbo8
  'libgcc-\d+-dev': gcc
  'libstdc\+\+-\d+-dev': g++
  'libgfortran-\d+-dev': gfortran
  'libboost(.*)1\.\d+-dev': libboost$1-dev
  '(lib)?python3\.\d+(-dev)?': $1python3$2
  'ruby\d\.\d+(-dev)?': ruby$1
  '(libclang|llvm|libomp)-\d+-dev': $1-dev
  'postgresql-server-dev-\d+': postgresql-server-dev-all
  'linux-headers-(amd64|arm64)': linux-headers-generic
