#!/usr/bin/env bash
# Gradescope runs this once, to build the image: Rust @RUST@ and judge @VERSION@.
set -euo pipefail
source=$(cd "$(dirname "$0")" && pwd)
export PATH=$HOME/.cargo/bin:$PATH RUSTUP_TOOLCHAIN=@RUST@

if ! command -v cc || ! command -v curl; then
  apt-get update
  DEBIAN_FRONTEND=noninteractive apt-get install -y build-essential ca-certificates curl
fi
@INSTALLS@
if ! command -v rustup; then
  curl --proto '=https' --tlsv1.2 -sSf https://sh.rustup.rs | sh -s -- -y --default-toolchain none
fi
rustc --version || rustup toolchain install @RUST@ --profile minimal
@COMPONENTS@
@JUDGE@

# Grading may start with another HOME, so the compiler is remembered by its full path.
rustup which rustc > "$source/rustc-path"

# This fills the cache, and stops the build if the kit is broken.
JUDGE_CACHE_DIR=$source/cache "$source/tools/bin/judge" verify --language rust@LANGUAGES@ --kit "$source/kit"
