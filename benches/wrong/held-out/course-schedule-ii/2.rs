// bug: line 23: the finishing order is reversed though it already has prerequisites first
#[derive(Clone, Copy, PartialEq)]
enum Mark {
    New,
    Active,
    Done,
}

impl Solution {
    pub fn find_order(num_courses: i32, prerequisites: Vec<Vec<i32>>) -> Vec<i32> {
        let n = num_courses as usize;
        let mut graph = vec![vec![]; n];
        for p in prerequisites.iter() {
            graph[p[0] as usize].push(p[1] as usize);
        }
        let mut marks = vec![Mark::New; n];
        let mut order = vec![];
        for c in 0..n {
            if !Self::dfs(c, &graph, &mut marks, &mut order) {
                return vec![];
            }
        }
        order.reverse();
        order
    }

    fn dfs(c: usize, graph: &[Vec<usize>], marks: &mut [Mark], order: &mut Vec<i32>) -> bool {
        if marks[c] != Mark::New {
            return marks[c] == Mark::Done;
        }
        marks[c] = Mark::Active;
        for &d in &graph[c] {
            if !Self::dfs(d, graph, marks, order) {
                return false;
            }
        }
        marks[c] = Mark::Done;
        order.push(c as i32);
        true
    }
}
