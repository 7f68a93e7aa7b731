#!/bin/bash
# Usage: fresh-machine.sh FOLDER
# Follows the README in a clean Debian 12, and then uses both kinds of installation as an ordinary user.
# Tests the last commit. Needs root and debootstrap, and leaves two roots in FOLDER. TESTS= skips the tests.
set -euo pipefail
checkout=$(realpath "$(dirname "$0")/../..")
folder=$(realpath --canonicalize-missing -- "$1")

# Usage: inside ROOT USER COMMANDS
# Linux refuses user namespaces, and so the sandbox, to a process in a chroot. Hence pivot_root.
inside() {
  # shellcheck disable=SC2016
  unshare --mount --pid --fork --kill-child bash -euc '
    mount --bind "$1" "$1" && cd "$1"
    mount --types proc proc proc && mount --rbind /dev dev && mount --rbind /sys sys
    pivot_root . mnt && umount --lazy /mnt
    exec env -i PATH=/usr/local/bin:/usr/sbin:/usr/bin NODE_EXTRA_CA_CERTS=/etc/ssl/certs/ca-certificates.crt \
      runuser --user "$2" -- bash -euxc "cd; $3"' bash "$folder/$1" "$2" "$3"
}

# Usage: use_as_user ROOT
use_as_user() {
  cp --recursive "$checkout"/tests/libs/{pairs,cxx/ledger} "$folder/$1/srv/"
  inside "$1" root 'useradd --create-home user'
  # shellcheck disable=SC2016
  inside "$1" user 'for name in pairs ledger; do
    lorimer pipeline PROJECT=$name SOURCE=/srv/$name
    lorimer fuzz PROJECT=$name DURATION=5s
    lorimer replay PROJECT=$name
  done'
}

mkdir "$folder"
debootstrap --variant=minbase bookworm "$folder/clone" >"$folder/debootstrap.log"
# The network is reached as the host reaches it.
cp --recursive --parents /etc/hosts /usr/local/share/ca-certificates "$folder/clone"
cp --archive "$folder/clone" "$folder/package"
git clone --quiet --bare --no-local "$checkout" "$folder/clone/srv/lorimer.git"

inside clone root '
  apt-get install --yes --quiet=2 --no-install-recommends make git
  git clone file:///srv/lorimer.git && cd lorimer
  TIMEFORMAT="The first run took %R seconds."
  time make pipeline PROJECT=lz4
  '"${TESTS-make test}"'
  make install
  make deb DESTDIR=/srv
  cd .. && mv lorimer gone'
use_as_user clone

cp "$folder"/clone/srv/lorimer_*.deb "$folder/package/srv/"
inside package root 'apt-get install --yes --quiet=2 --no-install-recommends /srv/lorimer_*.deb'
use_as_user package
echo 'All of it works.'
