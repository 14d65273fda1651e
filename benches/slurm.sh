#!/usr/bin/env bash
# Runs the job array of docs/sharding.md on a one-node Slurm cluster that it starts on loopback,
# and checks that the merged marks equal those of an unsharded run.
#
# Needs root, Debian's slurm-wlm and munge, and `cargo build --release`. Everything that it starts
# or writes is gone when it ends.
set -euo pipefail
project=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
daemons=()
finish() {
  [ ${#daemons[@]} = 0 ] || kill "${daemons[@]}" 2>/dev/null || true
  wait
  rm -rf "$work"
}
trap finish EXIT
export PATH=$project/target/release:$PATH SLURM_CONF=$work/slurm.conf JUDGE_CACHE_DIR=$work/cache

chmod 755 "$work"
mkdir "$work/state" "$work/spool"
node=$(hostname -s)
cat > "$SLURM_CONF" <<END
ClusterName=judge
SlurmctldHost=$node(127.0.0.1)
SlurmctldPort=16817
SlurmdPort=16818
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
AuthInfo=socket=$work/munge.socket
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
NodeName=$node NodeAddr=127.0.0.1 CPUs=$(nproc) RealMemory=8000
PartitionName=all Nodes=$node Default=YES State=UP
END

start() {
  "$@" > "$work/$1.log" 2>&1 &
  daemons+=($!)
}
mungekey --create --keyfile="$work/munge.key"
start munged --foreground --force --key-file="$work/munge.key" --socket="$work/munge.socket" \
  --pid-file="$work/munged.pid" --seed-file="$work/munged.seed"
sleep 1
start slurmctld -D
start slurmd -D
for _ in $(seq 30); do
  state=$(sinfo --noheader --format=%T 2>/dev/null || true)
  [ "$state" != idle ] || break
  sleep 1
done
[ "$state" = idle ] || { tail "$work"/*.log; exit 1; }

mkdir "$work/course"
cd "$work/course"
cp -r "$project/problems" "$project/cases" .
mkdir assignments
echo 'problems = ["minimum-knight-moves"]' > assignments/week3.toml
for solver in problems/minimum-knight-moves/{approaches/*,pitfalls/no_fold,pitfalls/prune_at_zero}; do
  student=submissions/$(basename "$solver" .rs)
  mkdir -p "$student"
  cp "${solver%.rs}.rs" "$student/minimum_knight_moves.rs"
done

# The documented commands are run as they stand.
awk '/^```/ { inside = $0 == "```sh"; next } inside' "$project/docs/sharding.md" > documented.sh
timeout 600 bash -e documented.sh
judge grade submissions --assignment week3 --out unsharded
cmp marks/grades.csv unsharded/grades.csv
echo "The job array's marks equal the unsharded ones:"
cat marks/grades.csv
