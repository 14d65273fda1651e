# Stands in for `cc` once. It joins the libraries of rustc's link into one object file, and lists
# what `link.sh` needs to know. Set above: $cc, $lld and $sysroot.
set -e

# The linker goes quicker over a few large sections. Padding between frames would end their list.
cat > sections.ld <<'END'
SECTIONS {
  /DISCARD/ : { *(.llvmbc .llvmcmd .rmeta .debug_* .gnu.warning.*) }
  .eh_frame : SUBALIGN(4) { *(.eh_frame) }
  .text : { *(.text .text.*) }
  .rodata : { *(.rodata .rodata.*) }
  .gcc_except_table : { *(.gcc_except_table .gcc_except_table.*) }
  .data.rel.ro : { *(.data.rel.ro .data.rel.ro.*) }
  .data : { *(.data .data.*) }
  .bss : { *(.bss .bss.*) }
}
END

libraries=
for argument; do
  shift
  case $argument in
    -l*) libraries="$libraries $argument"; set -- "$@" "$argument" ;;
    "$sysroot"/lib/rustlib/*/libcompiler_builtins-*.rlib) set -- "$@" "$argument" ;;
    "$sysroot"/lib/rustlib/*.rlib) set -- "$@" -Wl,--whole-archive "$argument" -Wl,--no-whole-archive ;;
  esac
done

# What arithmetic in a solution may call, although the standard library does not.
for name in acos asin atan atan2 cbrt ceil cos cosh exp exp2 expm1 fdim floor fma fmax fmin fmod \
  hypot log log10 log1p log2 pow rint round sin sincos sinh tan tanh trunc; do
  set -- "-Wl,-u,$name,-u,${name}f" "$@"
done
for name in divti3 modti3 udivti3 umodti3 powidf2 powisf2 floattidf floatuntidf fixdfti fixunsdfti; do
  set -- "-Wl,-u,__$name" "$@"
done

"$cc" -r -nostdlib -static -B"${lld%/*}/gcc-ld" -fuse-ld=lld -o program \
  -Wl,-T,sections.ld,--force-group-allocation,--build-id=none \
  "$("$cc" -print-file-name=crt1.o)" "$@"

{
  echo "$libraries"
  for file in crti.o crtbeginT.o crtend.o crtn.o libc.a; do
    "$cc" -print-file-name=$file
  done
} > facts
