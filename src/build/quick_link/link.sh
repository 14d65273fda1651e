# Stands in for `cc`. It gives LLD the crate's own code and the image, and nothing else to read.
# Set above: $cc, $lld, $sysroot, $libraries and the C library's first and last objects.

quickly() {
  asked= previous= output=
  for argument; do
    shift
    case $previous:$argument in
      -o:*) output=$argument ;;
      *:-l*) asked="$asked $argument" ;;
      *:"$sysroot"/lib/rustlib/*.rlib) ;;
      *.o | *.rlib) set -- "$@" "$argument" ;;
    esac
    previous=$argument
  done
  [ "$asked" = "$libraries" ] &&
    "$lld" -flavor gnu -static -o "$output" --threads=1 -O0 --strip-all --eh-frame-hdr \
      -z noexecstack -z relro -z now \
      "$crti" "$crtbegin" "${0%/*}/image.o" "$@" "$crtend" "$crtn"
}

# The ordinary link decides about a crate that needs more than the image, or clashes with it.
quickly "$@" > /dev/null 2>&1 || exec "$cc" "$@"
