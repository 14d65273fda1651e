// bug: line 18: the letter range leaves out z
use std::collections::{HashSet, VecDeque};

pub fn ladder_length(begin_word: String, end_word: String, word_list: Vec<String>) -> i32 {
    let mut unused: HashSet<Vec<u8>> = word_list.into_iter().map(String::into_bytes).collect();
    let end = end_word.into_bytes();
    if !unused.contains(&end) {
        return 0;
    }
    let mut queue = VecDeque::new();
    queue.push_back((begin_word.into_bytes(), 1));
    while let Some((word, length)) = queue.pop_front() {
        if word == end {
            return length;
        }
        for i in 0..word.len() {
            let mut candidate = word.clone();
            for letter in b'a'..b'z' {
                candidate[i] = letter;
                if unused.remove(&candidate) {
                    queue.push_back((candidate.clone(), length + 1));
                }
            }
        }
    }
    0
}
