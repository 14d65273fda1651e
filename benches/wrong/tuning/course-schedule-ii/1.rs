// bug: line 10: the pair is read backwards, so courses come before what they need
use std::collections::VecDeque;

impl Solution {
    pub fn find_order(num_courses: i32, prerequisites: Vec<Vec<i32>>) -> Vec<i32> {
        let n = num_courses as usize;
        let mut adj = vec![vec![]; n];
        let mut indeg = vec![0; n];
        for p in &prerequisites {
            let (from, to) = (p[0] as usize, p[1] as usize);
            adj[from].push(to);
            indeg[to] += 1;
        }
        let mut q: VecDeque<usize> = (0..n).filter(|&i| indeg[i] == 0).collect();
        let mut order = vec![];
        while let Some(u) = q.pop_front() {
            order.push(u as i32);
            for &v in &adj[u] {
                indeg[v] -= 1;
                if indeg[v] == 0 {
                    q.push_back(v);
                }
            }
        }
        if order.len() == n {
            order
        } else {
            vec![]
        }
    }
}
