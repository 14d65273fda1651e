new="@ROOT@/bin/judge.new"
mkdir -p "@ROOT@/bin"
@FETCH@ "$new" || exit 1
echo "@CHECKSUM@  $new" | sha256sum --check --status ||
  { echo "The binary does not match its checksum. Run judge ci again with the right one." >&2; exit 1; }
chmod +x "$new"
[ "$("$new" --version)" = "judge @VERSION@" ] ||
  { echo "The binary is not judge @VERSION@ for this machine. Run judge ci again with one that is." >&2; exit 1; }
mv "$new" "@ROOT@/bin/judge"
