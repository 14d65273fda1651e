use std::collections::HashSet;

pub fn ladder_length(begin_word: String, end_word: String, word_list: Vec<String>) -> i32 {
    let mut unused: HashSet<Vec<u8>> = word_list.into_iter().map(String::into_bytes).collect();
    unused.remove(begin_word.as_bytes());
    let mut stack = vec![(begin_word.into_bytes(), 1)];
    // The mistake: a stack hands back the newest word, not the nearest.
    while let Some((word, length)) = stack.pop() {
        if word == end_word.as_bytes() {
            return length;
        }
        for place in 0..word.len() {
            let mut next = word.clone();
            for letter in b'a'..=b'z' {
                next[place] = letter;
                if unused.remove(&next) {
                    stack.push((next.clone(), length + 1));
                }
            }
        }
    }
    0
}
