//! A breadth-first search that finds a word's neighbours by trying every letter in every place.

use std::collections::{HashSet, VecDeque};

pub fn ladder_length(begin_word: String, end_word: String, word_list: Vec<String>) -> i32 {
    let mut unused: HashSet<Vec<u8>> = word_list.into_iter().map(String::into_bytes).collect();
    unused.remove(begin_word.as_bytes());
    let mut queue = VecDeque::from([(begin_word.into_bytes(), 1)]);
    while let Some((word, length)) = queue.pop_front() {
        if word == end_word.as_bytes() {
            return length;
        }
        for place in 0..word.len() {
            let mut next = word.clone();
            for letter in b'a'..=b'z' {
                next[place] = letter;
                if unused.remove(&next) {
                    queue.push_back((next.clone(), length + 1));
                }
            }
        }
    }
    0
}
