use std::collections::VecDeque;

pub fn ladder_length(begin_word: String, end_word: String, word_list: Vec<String>) -> i32 {
    let mut words = vec![begin_word];
    words.extend(word_list);
    let mut neighbours = vec![Vec::new(); words.len()];
    for a in 0..words.len() {
        for b in 0..a {
            if differ_in_one_place(&words[a], &words[b]) {
                neighbours[a].push(b);
                neighbours[b].push(a);
            }
        }
    }
    let mut seen = vec![false; words.len()];
    seen[0] = true;
    let mut queue = VecDeque::from([(0, 1)]);
    while let Some((index, length)) = queue.pop_front() {
        if words[index] == end_word {
            return length;
        }
        for &next in &neighbours[index] {
            if !seen[next] {
                seen[next] = true;
                queue.push_back((next, length + 1));
            }
        }
    }
    0
}

fn differ_in_one_place(a: &str, b: &str) -> bool {
    a.bytes().zip(b.bytes()).filter(|(x, y)| x != y).count() == 1
}
