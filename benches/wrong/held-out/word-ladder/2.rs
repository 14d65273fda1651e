// bug: line 8: counts the steps rather than the words
use std::collections::VecDeque;

impl Solution {
    pub fn ladder_length(begin_word: String, end_word: String, word_list: Vec<String>) -> i32 {
        let mut used = vec![false; word_list.len()];
        let mut q = VecDeque::new();
        q.push_back((begin_word.as_str(), 0));
        while let Some((word, count)) = q.pop_front() {
            if word == end_word {
                return count;
            }
            for (i, other) in word_list.iter().enumerate() {
                if !used[i] && Self::one_apart(word, other) {
                    used[i] = true;
                    q.push_back((other.as_str(), count + 1));
                }
            }
        }
        0
    }

    fn one_apart(a: &str, b: &str) -> bool {
        a.bytes().zip(b.bytes()).filter(|(x, y)| x != y).count() == 1
    }
}
