// bug: line 24: a partial order is returned when there is a cycle
use std::collections::VecDeque;

pub fn find_order(num_courses: i32, prerequisites: Vec<Vec<i32>>) -> Vec<i32> {
    let n = num_courses as usize;
    let mut unlocks = vec![Vec::new(); n];
    let mut indegree = vec![0; n];
    for pair in &prerequisites {
        let (a, b) = (pair[0] as usize, pair[1] as usize);
        unlocks[b].push(a);
        indegree[a] += 1;
    }
    let mut queue: VecDeque<usize> = (0..n).filter(|&c| indegree[c] == 0).collect();
    let mut order = Vec::new();
    while let Some(course) = queue.pop_front() {
        order.push(course as i32);
        for &next in &unlocks[course] {
            indegree[next] -= 1;
            if indegree[next] == 0 {
                queue.push_back(next);
            }
        }
    }
    order
}
