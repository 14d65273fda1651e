pub fn find_order(num_courses: i32, prerequisites: Vec<Vec<i32>>) -> Vec<i32> {
    let count = num_courses as usize;
    let mut needs = vec![Vec::new(); count];
    for pair in &prerequisites {
        needs[pair[0] as usize].push(pair[1] as usize);
    }
    let mut seen = vec![false; count];
    let mut order = Vec::new();
    let possible =
        (0..count).all(|course| seen[course] || take(course, &needs, &mut seen, &mut order));
    if possible { order } else { Vec::new() }
}

fn take(course: usize, needs: &[Vec<usize>], seen: &mut [bool], order: &mut Vec<i32>) -> bool {
    // The mistake: a course that is already taken is no sign of a cycle.
    if seen[course] {
        return false;
    }
    seen[course] = true;
    if !needs[course].iter().all(|&needed| take(needed, needs, seen, order)) {
        return false;
    }
    order.push(course as i32);
    true
}
