//! A class that writes in several languages.

use super::*;

#[test]
fn grade_takes_any_allowed_language_and_leaves_a_missing_one_unscored() {
    if !has(&["py", "java"]) {
        return;
    }
    let kit = Kit::empty();
    kit.write(
        "problems/add-up/problem.toml",
        "kind = 'stdio'\nlanguages = ['python', 'java', 'c']",
    );
    kit.write("cases/add-up/main.toml", text_cases(&[("1 2\n", "3")]));
    kit.write("cases/add-up/secret/group.toml", "hidden = true");
    kit.write("cases/add-up/secret/1.in", "987650 4\n")
        .write("cases/add-up/secret/1.ans", "987654\n");
    kit.write("languages.toml", "[language.c]\ncompiler = ['absent']");
    for (file, code) in [
        ("ann/add_up.py", SUMS),
        (
            "bob/src/AddUp.java",
            "package sums; public class AddUp { public static void main(String[] a) { System.out.println(\"<b>\"); } }",
        ),
        ("bob/languages.toml", "[language.java]\nrun = ['/bin/echo', '3']"),
        ("cat/add_up.js", "console.log(3)"),
        ("dan/add_up.c", "int main() {}"),
        ("eve/add_up.py", SUMS),
        ("eve/add_up.java", ""),
        ("fay/add-up (1).py.txt", "print(3)"),
    ] {
        kit.write(&format!("../class/{file}"), code);
    }
    let grade = || kit.run("grade ../class --out ../out --allow-unsandboxed");
    grade()
        .exits(3)
        .says("C needs `absent`")
        .says("is in JavaScript, but add-up takes only Python, Java or C");
    let marks = || kit.read("../out/grades.csv").lines().skip(1).collect::<Vec<_>>().join(" ");
    assert_eq!(marks(), "ann,2,2 bob,0,0 cat,0,0 dan,, eve,, fay,1,1");
    let files = files_below(&kit.path("../out"));
    let texts = || files.iter().map(|(name, bytes)| (name, String::from_utf8_lossy(bytes)));
    assert!(texts().all(|(_, text)| !text.contains("98765")));
    assert!(texts().any(|(name, text)| name.ends_with("bob.html") && text.contains("&lt;b&gt;")));

    kit.write("cases/add-up/secret/1.ans", "3\n");
    grade().exits(3);
    assert_eq!(marks(), "ann,1,1 bob,0,0 cat,0,0 dan,, eve,, fay,2,2");
}
