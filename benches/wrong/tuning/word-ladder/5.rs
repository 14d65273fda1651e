// bug: line 25: returns -1 instead of 0 when the end word is listed but cannot be reached
use std::collections::VecDeque;

fn one_apart(a: &str, b: &str) -> bool {
    a.bytes().zip(b.bytes()).filter(|(x, y)| x != y).count() == 1
}

pub fn ladder_length(begin_word: String, end_word: String, mut word_list: Vec<String>) -> i32 {
    if !word_list.contains(&end_word) {
        return 0;
    }
    let mut queue = VecDeque::from([(begin_word, 1)]);
    while let Some((current, size)) = queue.pop_front() {
        if current == end_word {
            return size;
        }
        word_list.retain(|w| {
            let close = one_apart(&current, w);
            if close {
                queue.push_back((w.clone(), size + 1));
            }
            !close
        });
    }
    -1
}
