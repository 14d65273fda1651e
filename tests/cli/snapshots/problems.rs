//! One task, adding up numbers, as a function problem and as a stdio problem.

use crate::harness::*;

/// A line that makes a solution give the same wrong answers as the pitfall.
pub const DROPS_NEGATIVES: &str =
    "let nums: Vec<i32> = nums.into_iter().filter(|n| *n > 0).collect();";

const SETTINGS: &str = "title = 'Sum'
[limits]
time_ms = 500
memory_mib = 32
output_kib = 1
[[pitfall]]
name = 'drops_negatives'
says = 'Negative numbers count too.'
";

#[derive(Clone, Copy)]
pub enum Kind {
    Function,
    Stdio,
}

impl Kind {
    pub const BOTH: [Self; 2] = [Self::Function, Self::Stdio];

    pub fn snapshot(self, topic: &str) -> String {
        match self {
            Self::Function => format!("function_{topic}"),
            Self::Stdio => format!("stdio_{topic}"),
        }
    }

    /// A solver that runs `line` once it has `nums`, and then adds them up.
    pub fn solver(self, line: &str) -> String {
        match self {
            Self::Function => {
                format!(
                    "pub fn total(nums: Vec<i32>) -> i32 {{\n    {line}\n    nums.iter().sum()\n}}\n"
                )
            }
            Self::Stdio => format!(
                "fn main() {{
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let nums: Vec<i32> = text.split_whitespace().map(|n| n.parse().unwrap()).collect();
    {line}
    println!(\"{{}}\", nums.iter().sum::<i32>());
}}
"
            ),
        }
    }

    /// The arguments that give these numbers to `run` or `case add`.
    pub fn input(self, nums: &[i32]) -> String {
        let words: Vec<String> = nums.iter().map(i32::to_string).collect();
        match self {
            Self::Function => format!("'nums=[{}]'", words.join(", ")),
            Self::Stdio => format!("'input={}'", words.join(" ")),
        }
    }

    /// Both kits have the cases `[1, 2]` and `[40, -9]`, and the hidden case `[70, -3]`.
    pub fn kit(self) -> Kit {
        let kit = Kit::empty();
        match self {
            Self::Function => write_function_problem(&kit),
            Self::Stdio => write_stdio_problem(&kit),
        }
        kit.write("problems/p/statement.md", "Add up the numbers.")
            .write("problems/p/reference.rs", self.solver(""))
            .write("problems/p/pitfalls/drops_negatives.rs", self.solver(DROPS_NEGATIVES));
        kit
    }

    /// The same kit, with a checker that crashes.
    pub fn kit_with_broken_checker(self) -> Kit {
        let kit = self.kit();
        let checker = match self {
            Self::Function => {
                "pub fn check(_: Vec<i32>, expected: i32, actual: i32) -> Result<(), String> {
    assert!(expected == actual, \"not written yet\");
    Ok(())
}"
            }
            Self::Stdio => {
                "fn main() {
    let expected = std::fs::read_to_string(std::env::args().nth(2).unwrap()).unwrap();
    let actual = std::io::read_to_string(std::io::stdin()).unwrap();
    std::process::exit(if expected == actual { 42 } else { 1 });
}"
            }
        };
        let settings = format!("compare = 'checker'\n{}", kit.read("problems/p/problem.toml"));
        kit.write("problems/p/problem.toml", settings).write("problems/p/checker.rs", checker);
        kit
    }
}

fn write_function_problem(kit: &Kit) {
    let bounds = "[input]\nnums = { len = [1, 3], item = { range = [-99, 99] } }";
    kit.write(
        "problems/p/problem.toml",
        format!("signature = 'fn total(nums: Vec<i32>) -> i32'\n{SETTINGS}{bounds}"),
    );
    kit.write(
        "cases/p/examples.toml",
        "[[case]]
input = { nums = [1, 2] }
expected = 3

[[case]]
name = 'mixed signs'
input = { nums = [40, -9] }
why = 'One number is below zero.'
",
    );
    kit.write("cases/p/random.toml", "points = 3\n[[generated]]\nrandom = 5\nseed = 1\n");
    kit.write(
        "cases/p/secret.toml",
        "hidden = true\npoints = 5\n[[case]]\ninput = { nums = [70, -3] }\n",
    );
}

fn write_stdio_problem(kit: &Kit) {
    kit.write("problems/p/problem.toml", format!("kind = 'stdio'\n{SETTINGS}"));
    kit.write(
        "cases/p/examples.toml",
        r#"[[case]]
input = "1 2\n"
expected = "3\n"

[[case]]
name = 'mixed signs'
input = "40 -9\n"
why = 'One number is below zero.'
"#,
    );
    kit.write("cases/p/files/long.in", "5 -6\n7 8\n").write("cases/p/files/long.ans", "14\n");
    kit.write("cases/p/secret/group.toml", "hidden = true\npoints = 5\n")
        .write("cases/p/secret/1.in", "70 -3\n");
}
