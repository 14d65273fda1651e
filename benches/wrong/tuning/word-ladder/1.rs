// bug: line 8: the count starts at 0, so it counts changes instead of words
use std::collections::{HashSet, VecDeque};

impl Solution {
    pub fn ladder_length(begin_word: String, end_word: String, word_list: Vec<String>) -> i32 {
        let mut dict: HashSet<String> = word_list.into_iter().collect();
        let mut q = VecDeque::new();
        q.push_back((begin_word, 0));
        while let Some((word, len)) = q.pop_front() {
            if word == end_word {
                return len;
            }
            for i in 0..word.len() {
                let mut chars: Vec<char> = word.chars().collect();
                for c in 'a'..='z' {
                    chars[i] = c;
                    let cand: String = chars.iter().collect();
                    if dict.remove(&cand) {
                        q.push_back((cand, len + 1));
                    }
                }
            }
        }
        0
    }
}
