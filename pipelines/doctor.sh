#!/bin/bash
# Usage: doctor.sh 'PURPOSE: PACKAGE...'...
# Says what is missing and how to get it, and changes nothing. Fails if generation could not run.
set -uo pipefail
root=$(realpath "$(dirname "$0")/..")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
status=0

verdict() {
  printf '%-8s %s\n' "$1" "$2"
  (($# < 3)) || printf '         %s\n' "${@:3}"
}

check_packages() {
  local purpose=${1%%:*} packages missing
  read -r -a packages <<<"${1#*:}"
  missing=$("$root/pipelines/install-packages.sh" --list "${packages[@]}" | xargs)
  if [[ -z $missing ]]; then
    verdict ok "packages for $purpose"
  else
    verdict missing "packages for $purpose" "as root: apt-get install --no-install-recommends $missing"
    [[ $purpose != generation ]] || status=1
  fi
}

fuzz_briefly() {
  echo 'int LLVMFuzzerTestOneInput(const char *data, long size) { return 0; }' |
    clang -fsanitize=address,fuzzer -no-pie -x c - -o "$scratch/probe" && (cd "$scratch" && ./probe -runs=1)
}

if command -v dpkg-query >/dev/null; then
  for group in "$@"; do check_packages "$group"; done
else
  verdict note "this system has no dpkg; install the equivalents of these Debian packages" "$@"
fi

if [[ -x $root/build/bin/settings ]]; then
  verdict ok "the tools are built"
else
  verdict note "the tools are not built yet" "${LORIMER_COMMAND:-make} tools"
fi

if ! command -v clang >/dev/null; then
  verdict missing clang
  status=1
elif complaint=$(fuzz_briefly 2>&1); then
  verdict ok "clang builds and runs a fuzz target under AddressSanitizer"
else
  verdict broken "clang cannot build and run a fuzz target" "$(tail -n 1 <<<"$complaint")"
  status=1
fi

if ! command -v bwrap >/dev/null; then
  verdict missing "bubblewrap; harnesses would run without a sandbox"
elif complaint=$(bwrap --unshare-all --ro-bind / / --dev /dev --proc /proc true 2>&1); then
  verdict ok "bubblewrap starts"
elif [[ $(PATH=$PATH:/usr/sbin sysctl -n kernel.apparmor_restrict_unprivileged_userns 2>/dev/null) == 1 ]]; then
  verdict note "harnesses will run without a sandbox" "$complaint" \
    "AppArmor refuses user namespaces to ordinary users, as on Ubuntu 24.04. To allow bubblewrap alone, as root:" \
    "echo 'abi <abi/4.0>, profile bwrap $(command -v bwrap) flags=(unconfined) { userns, }' >/etc/apparmor.d/bwrap" \
    "apparmor_parser --replace /etc/apparmor.d/bwrap"
else
  verdict note "harnesses will run without a sandbox" "$complaint" \
    "it needs unprivileged user namespaces, which containers often forbid"
fi

if ! setarch "$(uname -m)" --addr-no-randomize true 2>/dev/null; then
  verdict note "addresses cannot be fixed, so two runs with one SEED may differ" \
    "personality(ADDR_NO_RANDOMIZE) is refused, as by Docker's default seccomp profile"
fi
exit "$status"
