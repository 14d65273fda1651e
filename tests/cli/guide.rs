//! The instructor's guide, followed to the letter.

use crate::harness::*;

#[test]
fn the_instructors_guide_leads_to_a_verified_problem_and_a_handout() {
    let guide = std::fs::read_to_string("docs/instructors.md").unwrap();
    let script: String =
        guide.split("```sh\n").skip(1).map(|block| block.split("```").next().unwrap()).collect();
    let kit = Kit::empty();
    kit.shell(&script)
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
