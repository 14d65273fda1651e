use super::*;

const MIR: &str = "\nfn f(_1: i32, _2: i32, _3: Vec<i32>) -> i32 {\n debug a => _1;\n debug b => _2;\n debug v => _3;\n bb0";

fn function(body: &str) -> String {
    format!(
        "struct S {{ low: i32, high: i32, name: String }}
        impl S {{ fn f(&mut self, mut a: i32, b: i32, v: Vec<i32>) -> i32 {{ {body} }} }}"
    )
}

/// The slip of the first edit that turns one body into the other, and can be tried.
fn slip_between(wrong: &str, right: &str) -> Option<Slip> {
    let text = function(wrong);
    let edits = survey(&text, false, &mut Types::from_mir(MIR)).unwrap().edits;
    let is_it = |edit: &&Edit| !edit.hosts.is_empty() && edit.apply(&text) == function(right);
    edits.iter().find(is_it).map(|edit| edit.slip)
}

#[test]
fn each_common_slip_has_an_edit_that_undoes_it() {
    for (wrong, right, slip) in [
        ("g(a < b)", "g(a <= b)", Slip::Comparison),
        ("g(a == b)", "g(a >= b)", Slip::Comparison),
        ("g(a..b)", "g(a..=b)", Slip::Range),
        ("g(7)", "g(8)", Slip::Value),
        ("g(a)", "g(a + 1)", Slip::OffByOne),
        ("g([(1, 2), (1, 2)])", "g([(1, 2), (1, -2)])", Slip::Sign),
        ("g(-a)", "g(a)", Slip::Sign),
        ("g(a + b)", "g(a - b)", Slip::Arithmetic),
        ("a = b;", "a += b;", Slip::Assignment),
        ("a += b;", "a = b;", Slip::Assignment),
        ("g(p || q)", "g(p && q)", Slip::Condition),
        ("g(a)", "g(b)", Slip::Variable),
        ("g(self.low)", "g(self.high)", Slip::Variable),
        ("g(self.low)", "g(b)", Slip::Variable),
        ("g(b)", "g(self.low)", Slip::Variable),
        ("i.all(p)", "i.any(p)", Slip::Method),
        ("a.min(b)", "a.max(b)", Slip::Method),
        ("q.pop_back()", "q.pop_front()", Slip::Method),
        ("g(a, b)", "g(b, a)", Slip::Order),
        ("if p { g(); } else if q { h(); }", "if p { g(); } if q { h(); }", Slip::Flow),
        ("g(a - b)", "g((a - b).abs())", Slip::Sign),
    ] {
        assert_eq!(slip_between(wrong, right), Some(slip), "{wrong} to {right}");
    }
}

#[test]
fn a_name_is_offered_only_where_it_could_compile() {
    for (wrong, right) in [
        ("g(a)", "g(v)"),
        ("a = 1;", "b = 1;"),
        ("g(self.low)", "g(self.name)"),
        ("{ let b = 1; } g(self.low)", "{ let b = 1; } g(self)"),
    ] {
        assert_eq!(slip_between(wrong, right), None, "{wrong} to {right}");
    }
}
