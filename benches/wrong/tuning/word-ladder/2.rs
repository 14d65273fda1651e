// bug: line 16: the letter range leaves out z
use std::collections::HashSet;

pub fn ladder_length(begin_word: String, end_word: String, word_list: Vec<String>) -> i32 {
    let mut unused: HashSet<Vec<u8>> = word_list.into_iter().map(|w| w.into_bytes()).collect();
    let mut level = vec![begin_word.into_bytes()];
    let mut length = 1;
    while !level.is_empty() {
        let mut next = Vec::new();
        for mut w in level {
            if w == end_word.as_bytes() {
                return length;
            }
            for i in 0..w.len() {
                let keep = w[i];
                for letter in b'a'..b'z' {
                    w[i] = letter;
                    if unused.remove(&w) {
                        next.push(w.clone());
                    }
                }
                w[i] = keep;
            }
        }
        level = next;
        length += 1;
    }
    0
}
