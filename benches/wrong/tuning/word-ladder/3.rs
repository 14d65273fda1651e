// bug: line 8: the two-ended search starts from end_word without checking that it is in the list
use std::collections::HashSet;

impl Solution {
    pub fn ladder_length(begin_word: String, end_word: String, word_list: Vec<String>) -> i32 {
        let mut words: HashSet<String> = word_list.into_iter().collect();
        words.remove(&begin_word);
        words.remove(&end_word);
        let mut front = HashSet::from([begin_word]);
        let mut back = HashSet::from([end_word]);
        let mut len = 1;
        while !front.is_empty() && !back.is_empty() {
            if front.len() > back.len() {
                std::mem::swap(&mut front, &mut back);
            }
            len += 1;
            let mut grown = HashSet::new();
            for w in &front {
                for i in 0..w.len() {
                    for c in 'a'..='z' {
                        let t = format!("{}{}{}", &w[..i], c, &w[i + 1..]);
                        if back.contains(&t) {
                            return len;
                        }
                        if words.remove(&t) {
                            grown.insert(t);
                        }
                    }
                }
            }
            front = grown;
        }
        0
    }
}
