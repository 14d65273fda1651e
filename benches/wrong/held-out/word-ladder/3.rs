// bug: line 6: end_word is not checked to be in the list
use std::collections::HashSet;

pub fn ladder_length(begin_word: String, end_word: String, word_list: Vec<String>) -> i32 {
    let mut words: HashSet<String> = word_list.into_iter().collect();
    let mut front = HashSet::from([begin_word]);
    let mut back = HashSet::from([end_word]);
    let mut length = 1;
    while !front.is_empty() && !back.is_empty() {
        // grow the smaller side
        if front.len() > back.len() {
            std::mem::swap(&mut front, &mut back);
        }
        length += 1;
        let mut grown = HashSet::new();
        for word in &front {
            for i in 0..word.len() {
                for ch in 'a'..='z' {
                    let mut changed = word.clone();
                    changed.replace_range(i..i + 1, &ch.to_string());
                    if back.contains(&changed) {
                        return length;
                    }
                    if words.remove(&changed) {
                        grown.insert(changed);
                    }
                }
            }
        }
        front = grown;
    }
    0
}
