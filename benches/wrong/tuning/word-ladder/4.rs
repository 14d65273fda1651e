// bug: line 6: the pattern drops the letter without keeping its place, so words that differ in two places can match
use std::collections::{HashMap, HashSet, VecDeque};

fn patterns(word: &str) -> Vec<String> {
    (0..word.len())
        .map(|i| format!("{}{}", &word[..i], &word[i + 1..]))
        .collect()
}

pub fn ladder_length(begin_word: String, end_word: String, word_list: Vec<String>) -> i32 {
    let mut buckets: HashMap<String, Vec<&str>> = HashMap::new();
    for w in &word_list {
        for p in patterns(w) {
            buckets.entry(p).or_default().push(w);
        }
    }
    let mut seen = HashSet::from([begin_word.as_str()]);
    let mut queue = VecDeque::from([(begin_word.as_str(), 1)]);
    while let Some((w, n)) = queue.pop_front() {
        if w == end_word {
            return n;
        }
        for p in patterns(w) {
            for other in buckets.remove(&p).unwrap_or_default() {
                if seen.insert(other) {
                    queue.push_back((other, n + 1));
                }
            }
        }
    }
    0
}
