// bug: line 7: only courses that appear in a pair get a count, so the others are never taken
use std::collections::{BTreeMap, HashMap, VecDeque};

impl Solution {
    pub fn find_order(num_courses: i32, prerequisites: Vec<Vec<i32>>) -> Vec<i32> {
        let mut graph: HashMap<i32, Vec<i32>> = HashMap::new();
        let mut degree: BTreeMap<i32, i32> = BTreeMap::new();
        for p in prerequisites.iter() {
            graph.entry(p[1]).or_default().push(p[0]);
            *degree.entry(p[0]).or_insert(0) += 1;
            degree.entry(p[1]).or_insert(0);
        }
        let mut queue: VecDeque<i32> = degree
            .iter()
            .filter(|(_, d)| **d == 0)
            .map(|(c, _)| *c)
            .collect();
        let mut res = Vec::new();
        while let Some(c) = queue.pop_front() {
            res.push(c);
            if let Some(list) = graph.get(&c) {
                for x in list {
                    let d = degree.get_mut(x).unwrap();
                    *d -= 1;
                    if *d == 0 {
                        queue.push_back(*x);
                    }
                }
            }
        }
        if res.len() as i32 != num_courses {
            return Vec::new();
        }
        res
    }
}
