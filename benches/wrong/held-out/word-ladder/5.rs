// bug: line 26: each edge is added in one direction only
use std::collections::VecDeque;

fn differences(a: &[u8], b: &[u8]) -> usize {
    let mut count = 0;
    for i in 0..a.len() {
        if a[i] != b[i] {
            count += 1;
        }
    }
    count
}

pub fn ladder_length(begin_word: String, end_word: String, word_list: Vec<String>) -> i32 {
    let mut all = vec![begin_word];
    all.extend(word_list);
    let goal = match all.iter().position(|w| *w == end_word) {
        Some(index) => index,
        None => return 0,
    };

    let mut edges: Vec<Vec<usize>> = vec![Vec::new(); all.len()];
    for i in 0..all.len() {
        for j in i + 1..all.len() {
            if differences(all[i].as_bytes(), all[j].as_bytes()) == 1 {
                edges[i].push(j);
            }
        }
    }

    let mut length = vec![0; all.len()];
    length[0] = 1;
    let mut queue = VecDeque::from([0]);
    while let Some(u) = queue.pop_front() {
        for &v in &edges[u] {
            if length[v] == 0 {
                length[v] = length[u] + 1;
                queue.push_back(v);
            }
        }
    }
    length[goal]
}
