//! Folders, zips and links.

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;

use super::*;

const FILES: [(&str, &str); 3] =
    [("problem.yaml", ""), ("data/secret/a.in", "a\n"), ("data/secret/a.ans", "a\n")];

/// A zip of a small package, with some more files and links.
fn zip_with(files: &[(&str, &str)], links: &[(&str, &str)]) -> Vec<u8> {
    let (mut zip, options) =
        (zip::ZipWriter::new(Cursor::new(Vec::new())), SimpleFileOptions::default());
    for (name, text) in FILES.iter().chain(files) {
        zip.start_file(*name, options).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    links.iter().for_each(|(name, target)| zip.add_symlink(*name, *target, options).unwrap());
    zip.finish().unwrap().into_inner()
}

#[track_caller]
fn zip_is_refused(bytes: &[u8], because: &str) {
    let package = Package(Kit::empty());
    package.write("../p", bytes);
    package.is_refused(because);
    assert_eq!(package.path("..").read_dir().unwrap().count(), 2);
}

#[test]
fn links_inside_a_package_are_followed() {
    let package = Package::bare("");
    package.cases("secret/easy", "a").link("data/secret/hard/all", "../easy");
    package.link("data/sample/1.in", "../secret/hard/all/a.in");
    package.link("data/sample/1.ans", package.path("../p/data/secret/easy/a.ans"));
    assert_eq!(column(&package.import()["groups"], "cases"), "1 2");
    for file in ["sample/1.in", "sample/1.ans", "secret/hard-all-a.in"] {
        let file = format!("cases/p/{file}");
        assert!(package.read(&file) == "a\n" && !package.path(&file).is_symlink());
    }
    package.write("../z.zip", zip_with(&[], &[("data/sample", "secret")]));
    package.run("import ../z.zip --time-limit 1").exits(0);
    assert_eq!(package.read("cases/z/sample/a.ans"), "a\n");
}

#[test]
fn other_links_and_special_files_are_refused() {
    for (target, because) in [
        ("../../../private", "leads outside the package"),
        ("nothing", "leads to no file"),
        ("b.in", "is part of a loop"),
        ("..", "is part of a loop"),
    ] {
        let package = Package::new("");
        package.write("../private", "mine");
        package.link("data/secret/b.in", target).is_refused(because).says("p/data/secret/b.in");
        zip_is_refused(&zip_with(&[], &[("data/secret/b.in", target)]), because);
    }
    let package = Package::new("");
    package.write("../private", "mine");
    package.link("attachments/notes", package.path("../private")).is_refused("leads outside");
    Package::new("").link("a/to-b", "../b").link("b/to-a", "../a").is_refused("is part of a loop");
    let package = Package::new("");
    package.shell("mkfifo ../p/data/secret/b.in").exits(0);
    package.is_refused("not an ordinary file");
}

#[test]
fn zips_from_other_systems_are_read() {
    let kit = Kit::empty();
    let files = FILES.map(|(name, text)| (format!("cup/inner/{name}").replace('/', "\\"), text));
    let litter =
        ["__MACOSX/problem.yaml", "cup/inner/data/secret/._a.in"].map(|name| (name.to_owned(), ""));
    kit.write("../download.zip", zip_of(files.into_iter().chain(litter)));
    let imported = kit.json("import ../download.zip --time-limit 1", 0);
    assert_eq!(imported["problem"], "inner");
    assert_eq!(column(&imported["groups"], "cases"), "1");
    assert_eq!(column(&imported["warnings"], "message").matches("no statement").count(), 1);
}

#[test]
fn harmful_and_broken_zips_are_refused() {
    for name in ["../escaped", "attachments/../../../escaped", "/escaped", "..\\escaped"] {
        zip_is_refused(&zip_with(&[(name, "x")], &[]), "leads outside the package");
    }
    zip_is_refused(&zip_with(&[("data\\secret\\a.in", "x")], &[]), "is there twice");
    zip_is_refused(&zip_with(&[(&format!("{}x", "a/".repeat(40)), "")], &[]), "too long a path");
    zip_is_refused(
        &zip_of([("a/problem.yaml", ""), ("b/problem.yaml", "")]),
        "several packages: a and b",
    );
    zip_is_refused(&zip_of([("notes.txt", "")]), "it has no problem.yaml");
    zip_is_refused(&zip_with(&[], &[])[..100], "cannot read this as a problem package");
    zip_is_refused(&b"PK\x01\x02".repeat(300_001), "more than 300,000 entries");
    Package(Kit::empty()).is_refused("no such file or folder");
}

#[test]
fn what_a_zip_unpacks_to_is_capped_whatever_it_claims() {
    let claiming = |size: u32| {
        let text = "0".repeat(100_000);
        let mut bytes = zip_with(&[("attachments/a", &text), ("attachments/b", &text)], &[]);
        while let Some(at) = bytes.windows(4).position(|four| four == 100_000u32.to_le_bytes()) {
            bytes[at..at + 4].copy_from_slice(&size.to_le_bytes());
        }
        bytes
    };
    zip_is_refused(&claiming(3 << 30), "unpacks to more than 4 GiB");
    zip_is_refused(&claiming(10), "attachments/a: cannot read this file");
}

#[test]
fn a_large_case_is_copied_byte_for_byte() {
    let (package, bytes) = (Package::new(""), b"12345\0\xff\n".repeat(1 << 20));
    package.file("data/secret/a.in", &bytes).import();
    assert!(std::fs::read(package.path("cases/p/secret/a.in")).unwrap() == bytes);
}
