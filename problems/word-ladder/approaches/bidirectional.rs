use std::collections::HashSet;

pub fn ladder_length(begin_word: String, end_word: String, word_list: Vec<String>) -> i32 {
    let mut unused: HashSet<Vec<u8>> = word_list.into_iter().map(String::into_bytes).collect();
    if !unused.remove(end_word.as_bytes()) {
        return 0;
    }
    unused.remove(begin_word.as_bytes());
    let mut near = HashSet::from([begin_word.into_bytes()]);
    let mut far = HashSet::from([end_word.into_bytes()]);
    // Each level that either side grows adds one word between the two ends.
    let mut length = 2;
    while !near.is_empty() {
        if near.len() > far.len() {
            std::mem::swap(&mut near, &mut far);
        }
        for word in std::mem::take(&mut near) {
            for place in 0..word.len() {
                let mut next = word.clone();
                for letter in b'a'..=b'z' {
                    next[place] = letter;
                    if far.contains(&next) {
                        return length;
                    }
                    if unused.remove(&next) {
                        near.insert(next.clone());
                    }
                }
            }
        }
        length += 1;
    }
    0
}
