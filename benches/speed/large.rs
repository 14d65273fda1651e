//! The size of a handout with large inputs, and the memory that checking them takes.

use crate::bench::{Bench, peak_mib, timed};

/// A problem whose inputs hold a million values. So do its answers, or half as many.
struct Shape {
    name: &'static str,
    problem: &'static str,
    generator: &'static str,
    /// It has `+ 0`, which a wrong solution changes.
    solution: &'static str,
}

const SHAPES: [Shape; 3] = [
    Shape {
        name: "lists",
        problem: "signature = 'fn f(nums: Vec<i32>) -> Vec<i32>'
            input.nums = { len = [1, 1000000], item = { range = [0, 1000000] } }",
        generator: "pub fn generate(rng: &mut Rng, size: usize) -> Vec<i32> {
            (0..size).map(|_| rng.between(0, 1_000_000)).collect() }",
        solution: "fn f(mut nums: Vec<i32>) -> Vec<i32> {
            nums.sort(); if nums.len() > 900_000 { nums[900_000] += 0 + 0; } nums }",
    },
    Shape {
        name: "graphs",
        problem: "signature = 'fn f(n: usize, edges: Vec<Vec<i32>>) -> Vec<Vec<i32>>'
            require = ['edges.iter().flatten().all(|end| (*end as usize) < n)']
            input.edges = { len = [0, 500000], item = { len = [2, 2] } }",
        generator: "pub fn generate(rng: &mut Rng, size: usize) -> (usize, Vec<Vec<i32>>) {
            let edges = (1..=size as i32 / 2).map(|to| vec![rng.between(0, to - 1), to]);
            (size / 2 + 1, edges.collect()) }",
        solution: "fn f(n: usize, edges: Vec<Vec<i32>>) -> Vec<Vec<i32>> {
            let mut next = vec![Vec::new(); n];
            for edge in edges { next[edge[0] as usize].push(edge[1]); next[edge[1] as usize].push(edge[0]); }
            if n > 450_000 { next[450_000][0] += 0 + 0; } next }",
    },
    Shape {
        name: "text",
        problem: "kind = 'stdio'",
        generator: "pub fn generate(rng: &mut Rng, size: usize) -> String {
            (0..size).map(|_| format!(\"{}\\n\", rng.between(0, 1_000_000))).collect() }",
        solution: "fn main() {
            let text = std::io::read_to_string(std::io::stdin()).unwrap();
            let mut nums: Vec<i32> = text.lines().map(|line| line.parse().unwrap()).collect();
            nums.sort(); if nums.len() > 900_000 { nums[900_000] += 0 + 0; }
            print!(\"{}\", nums.iter().map(|n| format!(\"{n} \")).collect::<String>()); }",
    },
];

pub fn twelve_inputs(bench: &mut Bench) {
    for Shape { name, problem, generator, solution } in SHAPES {
        let case =
            |seed| format!("[[generated]]\ngenerator = 'g'\nsize = 1000000\nseed = {seed}\n");
        bench.write(&format!("{name}/cases/p/main.toml"), &String::from_iter((0..12).map(case)));
        for (file, text) in [
            ("problem.toml", &*format!("{problem}\nlimits.time_ms = 5000")),
            ("generators/g.rs", generator),
            ("reference.rs", solution),
        ] {
            bench.write(&format!("{name}/problems/p/{file}"), text);
        }
        let handout = format!("{name}-handout");
        let in_kit = peak_of_checks(bench, name, solution);
        timed(&mut bench.judge(name, &format!("export ../{handout}")), 0);
        let files = walkdir::WalkDir::new(bench.path(&handout)).into_iter().flatten();
        let files = files.filter(|entry| entry.file_type().is_file());
        let bytes: u64 = files.map(|file| file.metadata().unwrap().len()).sum();
        let in_handout = peak_of_checks(bench, &handout, solution);
        let what = format!("KiB in a handout of 12 {name}");
        bench.report(&what, "a million values in each input", bytes as f64 / 1024.0, 1024.0);
        let what = format!("MiB that judge uses to check 12 {name}");
        let sides = format!("{in_kit:.0} in the kit, and {in_handout:.0} in the handout");
        bench.report(&what, &sides, in_kit.max(in_handout), 200.0);
    }
}

/// The most memory for a right solution, which has to make the inputs, and then for a wrong one.
fn peak_of_checks(bench: &Bench, kit: &str, solution: &str) -> f64 {
    let solutions = [(solution.to_owned(), 0), (solution.replace("+ 0", "+ 1"), 1)];
    let peaks = solutions.map(|(solution, exit)| {
        bench.write(&format!("{kit}/solutions/p.rs"), &solution);
        let peak = peak_mib(&mut bench.judge(kit, "check --format json"));
        timed(&mut bench.judge(kit, "check --case main/12"), exit);
        peak
    });
    peaks[0].max(peaks[1])
}
