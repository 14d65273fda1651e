//! The short cuts in a Rust build change no result.

use std::fs;

use crate::harness::*;

/// A kit whose compiler adds the edition of each build of the solution to a file in its folder.
fn with_logging_compiler(kit: Kit) -> Kit {
    let real = kit.shell("rustc --print sysroot").exits(0).stdout.trim().to_owned();
    let root = kit.path("rust").display().to_string();
    kit.shell(&format!(
        r#"mkdir -p rust/bin; ln -s '{real}/lib' rust/lib; cp '{real}/bin/rustc' rust/bin/real
cat > rust/bin/rustc <<'END'
#!/bin/sh
case "$*" in
  *--print=sysroot*) echo '{root}'; exit;;
  *solutions/p.rs*2024\ -o*) echo 2024 >> editions;;
  *solutions/p.rs*2021\ -o*) echo 2021 >> editions;;
esac
exec '{root}/bin/real' "$@"
END
chmod +x rust/bin/rustc"#
    ))
    .exits(0);
    kit.with_own_cache().env("RUSTC", format!("{root}/bin/rustc"))
}

/// The editions that were tried in the solution's workspace since the last call.
fn editions_tried(kit: &Kit) -> String {
    let files = walkdir::WalkDir::new(kit.path("../cache")).into_iter().map(Result::unwrap);
    let take = |log: walkdir::DirEntry| {
        let text = fs::read_to_string(log.path()).unwrap();
        fs::remove_file(log.path()).unwrap();
        text.trim().replace('\n', " ")
    };
    files.filter(|file| file.file_name() == "editions").map(take).collect()
}

#[test]
fn an_ordinary_error_is_compiled_once_and_the_last_edition_is_started_first() {
    let kit = with_logging_compiler(Kit::doubling(""));
    for (body, verdict, editions) in [
        ("\"two\"", "CE", "2024"),
        ("let y = x 2 * y", "CE", "2024"),
        ("let gen = 2; gen * x", "AC", "2024 2021"),
        ("let gen = 3; gen * x", "WA", "2021"),
    ] {
        let result = kit.judge(&format!("fn double(x: i32) -> i32 {{ {body} }}"));
        assert_eq!((&result["verdict"], &*editions_tried(&kit)), (&verdict.into(), editions));
    }
}

#[test]
fn the_edition_never_depends_on_an_earlier_version_of_the_file() {
    let kit = Kit::doubling("");
    // The items are values in 2024, and references in 2021.
    let by_edition = "fn double(x: i32) -> i32 {
        let items: Box<[u8]> = Box::new([0]);
        x * if items.into_iter().all(|item| size_of_val(&item) == 1) { 2 } else { 3 }
    }";
    assert_verdict(&kit.judge("fn double(gen: i32) -> i32 { gen + gen + 0 }"), "AC", "");
    assert_verdict(&kit.judge(by_edition), "AC", "");
}

#[test]
fn code_that_only_the_older_edition_takes_still_compiles() {
    let kit = Kit::doubling("");
    for body in [
        "let b: Box<[i32]> = Box::new([x]); b.into_iter().map(|item| *item * 2).sum()",
        "fn two<T: Default>() -> Option<T> { Some(T::default()) }
         fn run() -> Option<()> { two()?; None } run(); 2 * x",
        "fn count(v: &Vec<i32>) -> impl Iterator<Item = usize> { 0..v.len() }
         let mut v = vec![x]; for _ in count(&v) { v.push(x) } v.iter().sum()",
        "let [ref y] = &[x]; 2 * y",
        "macro_rules! two { ($e:expr) => { \"no\" }; (_) => { 2 } } two!(_) * x",
    ] {
        assert_verdict(&kit.judge(&format!("fn double(x: i32) -> i32 {{ {body} }}")), "AC", "");
    }
}

#[test]
fn the_ordinary_link_decides_what_the_quick_one_cannot() {
    if !cfg!(all(target_os = "linux", target_arch = "x86_64")) {
        return;
    }
    let kit = Kit::doubling("");
    // `a64l` is in the C library but not in the image, and `cbrt` is in both.
    let beyond = "unsafe extern \"C\" { fn a64l(text: *const u8) -> i64; }
        fn double(x: i32) -> i32 { x * unsafe { a64l(b\"0\\0\".as_ptr()) } as i32 }";
    assert_verdict(&kit.judge(beyond), "AC", "");
    let clashing = "#[unsafe(no_mangle)] extern \"C\" fn cbrt(_: f64) -> f64 { 2.0 }
        fn double(x: i32) -> i32 { x * std::hint::black_box(27f64).cbrt() as i32 }";
    assert_verdict(&kit.judge(clashing), "AC", "");
    let missing = format!("#[link(name = \"nowhere\")] unsafe extern \"C\" {{}} {DOUBLES}");
    assert_verdict(&kit.judge(&missing), "CE", "linking with `cc` failed");
}

#[test]
fn arithmetic_and_unwinding_work_without_the_ordinary_link() {
    let kit = Kit::doubling("").with_own_cache();
    let real = kit.shell("command -v cc").exits(0).stdout.trim().to_owned();
    // This `cc` refuses the solution, and nothing else.
    kit.shell(&format!(
        "mkdir -p tools/bin; printf '#!/bin/sh\\ngrep -q black_box project/src/*.rs && exit 1\\nexec {real} \"$@\"\\n' > tools/bin/cc; chmod +x tools/bin/cc"
    ))
    .exits(0);
    let path = format!("{}:{}", kit.path("tools/bin").display(), std::env::var("PATH").unwrap());
    let kit = kit.env("PATH", path);
    let result = kit.judge(
        "use std::hint::black_box;
        fn double(x: i32) -> i32 {
            let f = black_box(0.5f64);
            let one = f.sin().powi(2) + f.cos().powf(2.0) * f.exp().ln() / f;
            let two = (black_box(1u128 << 100) / black_box(1 << 99)) as f64;
            assert!(std::panic::catch_unwind(|| panic!()).is_err());
            (one * two).round() as i32 * std::collections::HashSet::from([x]).iter().sum::<i32>()
        }",
    );
    let is_expected = cfg!(all(target_os = "linux", target_arch = "x86_64"));
    assert_eq!(result["verdict"] == "AC", is_expected, "{result}");
}

#[test]
fn a_compiler_that_answers_but_fails_does_not_work() {
    let kit = Kit::doubling("").with_own_cache().env("RUSTC", "./rustc");
    kit.shell("printf '#!/bin/sh\\nrustc \"$@\"; exit 7\\n' > rustc; chmod +x rustc").exits(0);
    kit.solve(DOUBLES).run("check").exits(3).says("does not work: it ended with exit status: 7");
}
