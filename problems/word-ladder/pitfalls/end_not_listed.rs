use std::collections::{HashSet, VecDeque};

pub fn ladder_length(begin_word: String, end_word: String, word_list: Vec<String>) -> i32 {
    let mut unused: HashSet<Vec<u8>> = word_list.into_iter().map(String::into_bytes).collect();
    unused.remove(begin_word.as_bytes());
    let mut queue = VecDeque::from([(begin_word.into_bytes(), 1)]);
    while let Some((word, length)) = queue.pop_front() {
        for place in 0..word.len() {
            let mut next = word.clone();
            for letter in b'a'..=b'z' {
                next[place] = letter;
                // The mistake: the last word is accepted without being looked up.
                if next == end_word.as_bytes() {
                    return length + 1;
                }
                if unused.remove(&next) {
                    queue.push_back((next.clone(), length + 1));
                }
            }
        }
    }
    0
}
