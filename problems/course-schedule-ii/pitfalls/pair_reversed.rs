use std::collections::VecDeque;

pub fn find_order(num_courses: i32, prerequisites: Vec<Vec<i32>>) -> Vec<i32> {
    let count = num_courses as usize;
    let mut unlocks = vec![Vec::new(); count];
    let mut waiting_for = vec![0; count];
    for pair in &prerequisites {
        // The mistake: the course comes first in a pair, and what it needs comes second.
        let (needed, course) = (pair[0] as usize, pair[1] as usize);
        unlocks[needed].push(course);
        waiting_for[course] += 1;
    }
    let mut ready: VecDeque<usize> =
        (0..count).filter(|&course| waiting_for[course] == 0).collect();
    let mut order = Vec::new();
    while let Some(course) = ready.pop_front() {
        order.push(course as i32);
        for &next in &unlocks[course] {
            waiting_for[next] -= 1;
            if waiting_for[next] == 0 {
                ready.push_back(next);
            }
        }
    }
    if order.len() == count { order } else { Vec::new() }
}
