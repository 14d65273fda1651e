#!/usr/bin/env bash
# Gradescope runs this for each submission.
set -u
root=$(cd "$(dirname "$0")" && pwd)
RUSTC=$(cat "$root/source/rustc-path")
export RUSTC JUDGE_CACHE_DIR=$root/source/cache

mkdir -p "$root/results"
"$root/source/tools/bin/judge" check @SCOPE@ --kit "$root/source/kit" --solutions "$root/submission" \
  --jobs 1@SANDBOX@ --deadline @DEADLINE@ --hidden-visibility @VISIBILITY@ \
  --report "gradescope=$root/results/results.json"

# A solution that fails has still been graded.
[ $? -le 1 ]
