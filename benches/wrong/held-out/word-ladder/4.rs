// bug: line 6: the pattern drops the letter with no placeholder, so positions get mixed up
use std::collections::{HashMap, HashSet, VecDeque};

fn patterns(word: &str) -> Vec<String> {
    (0..word.len())
        .map(|i| format!("{}{}", &word[..i], &word[i + 1..]))
        .collect()
}

impl Solution {
    pub fn ladder_length(begin_word: String, end_word: String, word_list: Vec<String>) -> i32 {
        let mut buckets: HashMap<String, Vec<&String>> = HashMap::new();
        for word in &word_list {
            for p in patterns(word) {
                buckets.entry(p).or_default().push(word);
            }
        }
        let mut seen = HashSet::from([&begin_word]);
        let mut queue = VecDeque::from([(&begin_word, 1)]);
        while let Some((word, rungs)) = queue.pop_front() {
            if *word == end_word {
                return rungs;
            }
            for p in patterns(word) {
                for next in buckets.remove(&p).unwrap_or_default() {
                    if seen.insert(next) {
                        queue.push_back((next, rungs + 1));
                    }
                }
            }
        }
        0
    }
}
