//! The bundled problems generate the tiny inputs whose shape is special.

use crate::harness::*;

const SPECIAL: [(&str, &[&str]); 12] = [
    ("binary-tree-level-order-traversal", &["root = [0, 0, 0]", "root = [3, {}, 5, 1]"]),
    (
        "course-schedule-ii",
        &[
            "num_courses = 2, prerequisites = [[1, 0], [0, 1]]",
            "num_courses = 3, prerequisites = [[0, 1], [1, 2], [2, 0]]",
        ],
    ),
    (
        "flood-fill",
        &[
            "image = [[1, 1], [1, 1]], sr = 1, sc = 1, color = 1",
            "image = [[1], [0], [1]], sr = 2, sc = 0, color = 0",
        ],
    ),
    (
        "knight-probability-in-chessboard",
        &["n = 1, k = 1, row = 0, column = 0", "n = 5, k = 2, row = 4, column = 4"],
    ),
    (KNIGHT, &["x = 0, y = 0", "x = -1, y = -1", "x = 4, y = -4"]),
    (
        "network-delay-time",
        &[
            "times = [[1, 2, 0], [2, 1, 0]], n = 2, k = 2",
            "times = [[1, 2, 1], [1, 3, 3], [2, 3, 1]], n = 3, k = 3",
        ],
    ),
    (
        "number-of-islands",
        &[
            r#"grid = [["1", "1", "1"], ["1", "1", "1"]]"#,
            r#"grid = [["1", "1"], ["1", "1"], ["1", "1"]]"#,
        ],
    ),
    (
        "open-the-lock",
        &[
            r#"deadends = ["0000"], target = "9000""#,
            r#"deadends = ["0001", "0001"], target = "0002""#,
            r#"deadends = ["0001", "0010"], target = "0000""#,
        ],
    ),
    ("rotting-oranges", &["grid = [[2, 2], [2, 2]]", "grid = [[2], [2], [2]]"]),
    ("shortest-path-in-binary-matrix", &["grid = [[1, 1, 1], [1, 1, 1], [1, 1, 1]]"]),
    ("sliding-puzzle", &["board = [[1, 2, 3], [4, 5, 0]]", "board = [[5, 4, 3], [2, 1, 0]]"]),
    (
        "word-ladder",
        &[
            r#"begin_word = "aa", end_word = "bb", word_list = ["aa", "bb"]"#,
            r#"begin_word = "ab", end_word = "ba", word_list = ["aa", "ab", "ba", "bb"]"#,
        ],
    ),
];

#[test]
#[ignore = "slow; .ci/run includes it"]
fn each_generated_group_holds_them() {
    for (slug, inputs) in SPECIAL {
        let kit = Kit::bundled(slug);
        // The other inputs are slow to answer, and must not be what covers these.
        kit.shell(&format!("cd cases/{slug}; ls | grep -v generated | xargs rm")).exits(0);
        let file = format!("cases/{slug}/generated.toml");
        kit.write(&file, kit.read(&file).replace("\nrandom = ", "\nsmallest = 1 # "));
        kit.run("export out").exits(0);
        let written = kit.read(&format!("out/{file}"));
        for input in inputs {
            assert!(written.contains(&format!("input = {{ {input} }}")), "{slug}: {input}");
        }
    }
}
