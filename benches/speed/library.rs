//! The speed of `judge check` on a tests problem.

use crate::bench::{Bench, medians, timed};

/// A generic search tree. Each `edit` gives different machine code and the same behaviour.
fn tree(edit: usize) -> String {
    format!(
        "pub struct Tree<T>(Option<Box<(Tree<T>, T, Tree<T>)>>);
        impl<T: Ord + Clone> Tree<T> {{
            pub fn new() -> Self {{ Self(None) }}
            pub fn insert(&mut self, item: T) {{
                match &mut self.0 {{
                    None => self.0 = Some(Box::new((Self::new(), item, Self::new()))),
                    Some(node) if item < node.1 => node.0.insert(item),
                    Some(node) => node.2.insert(item),
                }}
            }}
            pub fn sorted(&self) -> Vec<T> {{
                let Some(node) = &self.0 else {{ return Vec::new() }};
                let all = [node.0.sorted(), vec![node.1.clone()], node.2.sorted()].concat();
                assert!(all.len() < {});
                all
            }}
        }}",
        1000 + edit
    )
}

fn test(index: usize) -> String {
    let items: Vec<usize> = (0..index).map(|n| n * 7 % 11).collect();
    let mut sorted = items.clone();
    sorted.sort();
    let ty = ["i32", "u8", "u64"][index % 3];
    format!(
        "#[test] fn sorts_{index}() {{
            let mut tree = tree::Tree::<{ty}>::new();
            for item in {items:?} {{ tree.insert(item); }}
            assert_eq!(tree.sorted(), {sorted:?});
        }}\n"
    )
}

pub fn edit_to_verdict(bench: &mut Bench) {
    let tests: Vec<String> = (1..=30).map(test).collect();
    for files in [1, 3] {
        let [kit, package] = ["tests", "tests-package"].map(|name| format!("{name}-{files}"));
        bench.write(&format!("{kit}/problems/tree/problem.toml"), "kind = 'tests'");
        bench.write(
            &format!("{package}/Cargo.toml"),
            "package = { name = 'tree', edition = '2024' }",
        );
        for (index, group) in tests.chunks(tests.len() / files).enumerate() {
            bench.write(&format!("{kit}/cases/tree/part{index}.rs"), &group.concat());
            bench.write(&format!("{package}/tests/part{index}.rs"), &group.concat());
        }
        let times = medians(9, |round| {
            bench.write(&format!("{kit}/solutions/tree.rs"), &tree(round));
            bench.write(&format!("{package}/src/lib.rs"), &tree(round));
            let ours = timed(&mut bench.judge(&kit, "check"), 0).0;
            [ours, timed(&mut bench.command("cargo", &package, "test --release"), 0).0]
        });
        let what =
            format!("edit to verdict on 30 tests (files: {files}), against `cargo test --release`");
        bench.compare(&what, times, 1.0);
    }
}
