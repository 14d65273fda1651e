//! The instructor's guide, followed to the letter.

use crate::harness::*;

/// The commands under one of the guide's main headings.
fn commands(heading: &str) -> String {
    let guide = std::fs::read_to_string("docs/instructors.md").unwrap();
    let part = guide.split("\n## ").find(|part| part.starts_with(heading)).unwrap();
    part.split("```sh\n").skip(1).map(|block| block.split("```").next().unwrap()).collect()
}

#[test]
#[ignore = "slow; .ci/run includes it"]
fn the_instructors_guide_leads_to_a_verified_problem_and_a_handout() {
    let kit = Kit::empty();
    kit.shell(&commands("A function"))
        .exits(0)
        .says("verified")
        .says("Wrote the handout")
        .says("Updated")
        .never_says("no case reaches");
    assert!(kit.read("cases/longest-run/secret.toml").contains("hidden = true"));
    assert!(
        kit.path("../handout/cases/longest-run/examples.toml").exists()
            && !kit.path("../handout/cases/longest-run/secret.toml").exists()
    );
}

#[test]
#[ignore = "slow; .ci/run includes it"]
fn the_instructors_guide_sets_a_heap_and_grades_three_cargo_projects() {
    let kit = Kit::empty();
    kit.shell(&commands("A data structure"))
        .exits(0)
        .says("verified")
        .says("\na,10,10")
        .says("\nb,2,2")
        .says("\nc,0,0");
    kit.run("show heap").says("a Rust library, which the tests use as `heap`");
    let feedback = |student| kit.read(&format!("../marks/feedback/{student}.html"));
    assert!(feedback("b").contains("too slow") && !feedback("b").contains("many_items"));
    assert!(feedback("c").contains("forbids `std::collections::BinaryHeap`"));
    let handout = files_below(&kit.path("../heap-handout"));
    let has = |text| handout.iter().any(|(_, bytes)| String::from_utf8_lossy(bytes).contains(text));
    assert!(has("the_first_word") && has("todo!()") && !has("many_items") && !has("Reverse"));
}
