# A private Slurm of two nodes on loopback. Load it after scripted.
# shellcheck disable=SC2016,SC2154  # `await` expands its own command; bats names the folders.

free_ports() {
  python3 -c 'import socket
held = [socket.create_server(("127.0.0.1", 0)) for _ in range(3)]
print(*(one.getsockname()[1] for one in held))'
}

# Usage: start_slurm [SED-SCRIPT], which edits the configuration.
start_slurm() {
  local folder=$BATS_TEST_TMPDIR/slurm ports user
  user=$(id -un)
  read -ra ports < <(free_ports)
  mkdir -p "$folder"/{state,one,two}
  export SLURM_CONF=$folder/slurm.conf
  sed "${1-}" >"$SLURM_CONF" <<CONF
ClusterName=test
SlurmctldHost=$(hostname -s)(127.0.0.1)
SlurmctldPort=${ports[0]}
SlurmUser=$user
SlurmdUser=$user
AuthInfo=socket=$folder/munge.socket,cred_expire=5
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0,sched_interval=1,sched_min_interval=0
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
ReturnToService=2
KillWait=2
MaxArraySize=2
StateSaveLocation=$folder/state
SlurmdSpoolDir=$folder/%n
SlurmctldPidFile=$folder/slurmctld.pid
SlurmdPidFile=$folder/%n.pid
NodeName=one NodeHostname=$(hostname -s) NodeAddr=127.0.0.1 Port=${ports[1]} CPUs=1
NodeName=two NodeHostname=$(hostname -s) NodeAddr=127.0.0.1 Port=${ports[2]} CPUs=1
PartitionName=main Nodes=one,two Default=YES MaxTime=10 State=UP
CONF
  head -c 128 /dev/urandom >"$folder/munge.key"
  chmod 600 "$folder/munge.key"
  PATH=$PATH:/usr/sbin
  in_background "$folder/log" munged --foreground --force --socket "$folder/munge.socket" --key-file "$folder/munge.key" \
    --pid-file "$folder/munge.pid" --seed-file "$folder/munge.seed"
  await test -S "$folder/munge.socket"
  in_background "$folder/log" slurmctld -D
  in_background "$folder/log" slurmd -D -N one
  in_background "$folder/log" slurmd -D -N two
  await eval '[[ $(sinfo --noheader --states=idle --format=%D) == 2 ]]'
}

queue_is_empty() {
  [[ -z $(squeue --noheader) ]]
}

stop_slurm() {
  scancel --partition=main || true
  AWAIT_SECONDS=30 await queue_is_empty || true
  end_background
}
