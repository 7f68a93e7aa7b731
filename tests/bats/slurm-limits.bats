#!/usr/bin/env bats
# What is asked of a real Slurm whose site sets limits. Only the accounting database is a stand-in.
# shellcheck disable=SC2016  # The stand-ins expand their own variables.

load helpers
load scripted
load slurm

setup() {
  cd "$BATS_TEST_TMPDIR" || return
  start_slurm 's/^MaxArraySize=.*/MaxArraySize=100\nDefMemPerCPU=500/; s/^SchedulerParameters=/&max_array_tasks=2,/
    s/^NodeName=.*/& RealMemory=8000/'
  mkdir bin
  printf '#!/bin/bash\necho "$*" >>"%s"\nexec %s "$@"\n' "$PWD/asked" "$(command -v sbatch)" >bin/sbatch
  printf '#!/bin/bash\n[[ $* == *associations* ]] && echo "|short|normal,short" || printf "%%s\\n" "$QUALITIES"\n' >bin/sacctmgr
  chmod +x bin/*
  PATH=$PWD/bin:$PATH
}

teardown() {
  stop_slurm
}

@test "arrays, time and memory fit the site, and the job that tests it is as large as the real ones" {
  export QUALITIES=$'normal|\nshort|00:07:00\nother|00:01:00'
  "$BIN/slurm-each" --each=a --each=b --each=c -- jobs echo '{}'
  assert_equal "$(cat jobs/logs/[abc].log | xargs)" "a b c"
  assert_equal "$(grep -oE -- '--(array|time|mem)=\S+' asked | xargs)" \
    "--array=0-1 --time=7 --mem=4096M --array=0-0 --time=7 --mem=4096M"

  # The local model takes a second core, which no node has.
  rm asked
  QUALITIES='' run -2 lorimer_make evaluate NAME=x PROJECT=lz4 EXECUTOR=slurm MEMORY=1G --assume-old packages-batches+model
  assert_equal "$(grep -oE -- '--(test-only|(cpus-per-task|time|mem)=\S+)' asked | xargs)" \
    "--test-only --cpus-per-task=2 --time=10 --mem=1G"
  [[ ! -e $WORKDIR/lz4 ]]
}
