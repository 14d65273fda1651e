// bug: line 14: courses that appear in no pair are never started
use std::collections::HashMap;

pub fn find_order(num_courses: i32, prerequisites: Vec<Vec<i32>>) -> Vec<i32> {
    let mut after: HashMap<i32, Vec<i32>> = HashMap::new();
    let mut waiting: HashMap<i32, i32> = HashMap::new();
    for p in &prerequisites {
        after.entry(p[1]).or_insert(Vec::new()).push(p[0]);
        *waiting.entry(p[0]).or_insert(0) += 1;
        waiting.entry(p[1]).or_insert(0);
    }

    let mut ready = Vec::new();
    for (&course, &count) in &waiting {
        if count == 0 {
            ready.push(course);
        }
    }

    let mut plan = Vec::new();
    while let Some(course) = ready.pop() {
        plan.push(course);
        if let Some(list) = after.get(&course) {
            for other in list {
                let count = waiting.get_mut(other).unwrap();
                *count -= 1;
                if *count == 0 {
                    ready.push(*other);
                }
            }
        }
    }

    if plan.len() as i32 == num_courses {
        plan
    } else {
        Vec::new()
    }
}
