#!/usr/bin/env bash
# Times a clean release build of this checkout against one of an earlier commit, and fails if it
# takes over 0.6 of the CPU time. CPU time decides, since other work changes it less than wall time.
set -euo pipefail
cd "$(dirname "$0")/.."
earlier=${1:-3acf465}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/earlier"
git archive "$earlier" | tar -x -C "$work/earlier"

# Takes a name and a folder. Writes wall, user and system seconds to NAME.time.
build() (
  cd "$2"
  cargo fetch --locked
  LC_ALL=C TIMEFORMAT='%R %U %S'
  # A wrapper such as sccache would keep the build from being clean.
  { time RUSTC_WRAPPER='' cargo build --release --locked --target-dir "$work/$1.target" 2>&3; } 3>&2 2>"$work/$1.time"
)
build earlier "$work/earlier"
build now .

paste "$work/now.time" "$work/earlier.time" | awk -v earlier="$earlier" '{
  share = ($2 + $3) / ($5 + $6)
  printf "%-6s %8s %10s %7s\n", "", "now", earlier, "share"
  printf "%-6s %6.0f s %8.0f s %7.2f\n", "wall", $1, $4, $1 / $4
  printf "%-6s %6.0f s %8.0f s %7.2f (target 0.6)\n", "CPU", $2 + $3, $5 + $6, share
  exit share > 0.6
}'
