use std::collections::{HashMap, HashSet, VecDeque};

pub fn ladder_length(begin_word: String, end_word: String, word_list: Vec<String>) -> i32 {
    let mut groups: HashMap<String, Vec<&str>> = HashMap::new();
    for word in &word_list {
        for pattern in patterns(word) {
            groups.entry(pattern).or_default().push(word);
        }
    }
    let mut seen = HashSet::from([begin_word.as_str()]);
    let mut queue = VecDeque::from([(begin_word.as_str(), 1)]);
    while let Some((word, length)) = queue.pop_front() {
        if word == end_word {
            return length;
        }
        for pattern in patterns(word) {
            // One visit queues the whole group, so it is never needed again.
            for next in groups.remove(&pattern).unwrap_or_default() {
                if seen.insert(next) {
                    queue.push_back((next, length + 1));
                }
            }
        }
    }
    0
}

fn patterns(word: &str) -> Vec<String> {
    (0..word.len()).map(|place| format!("{}*{}", &word[..place], &word[place + 1..])).collect()
}
