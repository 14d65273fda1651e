# Runs the handout's visible cases on every push. The result is advisory: this repository's owner
# can change the cases, so the mark that counts comes from the course's own copy.
name: judge (advisory)

on: [push, pull_request]

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: "@RUST@"

jobs:
  judge:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - name: Install Rust @RUST@
        run: rustup toolchain install @RUST@ --profile minimal
      - id: cache
        uses: actions/cache/restore@v4
        with:
          path: ~/.cargo/bin/judge
          key: judge-@VERSION@-@RUST@-@KEY@
      - name: Install judge @VERSION@
        if: steps.cache.outputs.cache-hit != 'true'
        run: |
@JUDGE@
      # Saved before judging, because a job that fails saves no cache at its end.
      - if: steps.cache.outputs.cache-hit != 'true'
        uses: actions/cache/save@v4
        with:
          path: ~/.cargo/bin/judge
          key: judge-@VERSION@-@RUST@-@KEY@
@COMPONENTS@
@INSTALLS@
      - name: Judge
        run: |
          echo "These marks are advisory: they come from the visible cases alone." >> "$GITHUB_STEP_SUMMARY"
          judge check @SCOPE@ --format github
