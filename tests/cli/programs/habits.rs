//! What contest programmers are used to writing.

use super::*;

#[test]
fn a_crash_on_a_second_thread_explains_a_wrong_output() {
    let kit = stdio("", &[("", "ok")]);
    let java = |body: &str| {
        format!(
            "class Main {{\n static void deep() {{ deep(); }}\n public static void main(String[] a) {{\n  new Thread(null, () -> {{ {body} }}, \"\", 1 << 20).start(); }} }}"
        )
    };
    let python = |body: &str| {
        format!(
            "import threading\ndef main():\n    {body}\nthreading.Thread(target=main).start()\n"
        )
    };
    if has(&["java", "py"]) {
        assert_verdict(&judged(&kit, "a.java", &java("a[1] = null;")), "RE", "a.java:4");
        assert_verdict(&judged(&kit, "a.java", &java("deep();")), "RE", "stack overflow");
        assert_verdict(&judged(&kit, "a.py", &python("[][1]")), "RE", "a.py:3: IndexError");
        assert_verdict(&judged(&kit, "a.py", &python("print('ok'); [][1]")), "AC", "");
    }
}

#[test]
fn opening_standard_output_again_loses_nothing() {
    let kit = stdio("", &[("", "a b")]);
    if has(&["py"]) && enforces("seccomp") {
        let reopen =
            |text: &str| format!("with open('/dev/stdout', 'w') as out: out.write('{text}')\n");
        assert_verdict(&judged(&kit, "a.py", &format!("{}print(' b')", reopen("a"))), "AC", "");
        let erasing = format!("print('junk', flush=True)\n{}", reopen("a b"));
        assert_verdict(&judged(&kit, "a.py", &erasing), "RE", "would erase what was printed");
    }
}

#[test]
fn a_template_can_tell_that_it_is_being_judged() {
    let kit = stdio("", &[("", "true")]);
    if has(&["cpp", "java"]) {
        let cpp =
            "#include <cstdio>\nint main() {\n#ifdef ONLINE_JUDGE\nputs(\"true\");\n#endif\n}\n";
        assert_verdict(&judged(&kit, "a.cpp", cpp), "AC", "");
        let java = "class Solver { void main() { System.out.print(System.getProperty(\"ONLINE_JUDGE\")); } }\n\
            class Outer { static class Start { public static void main(String[] a) { new Solver().main(); } } }";
        assert_verdict(&judged(&kit, "a.java", java), "AC", "");
    }
}
