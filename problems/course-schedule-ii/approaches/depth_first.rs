#[derive(Clone, Copy)]
enum State {
    New,
    Open,
    Taken,
}

pub fn find_order(num_courses: i32, prerequisites: Vec<Vec<i32>>) -> Vec<i32> {
    let count = num_courses as usize;
    let mut needs = vec![Vec::new(); count];
    for pair in &prerequisites {
        needs[pair[0] as usize].push(pair[1] as usize);
    }
    let mut states = vec![State::New; count];
    let mut order = Vec::new();
    let possible = (0..count).all(|course| take(course, &needs, &mut states, &mut order));
    if possible { order } else { Vec::new() }
}

/// Takes all that `course` needs, then the course itself. Returns false on meeting a cycle.
fn take(course: usize, needs: &[Vec<usize>], states: &mut [State], order: &mut Vec<i32>) -> bool {
    match states[course] {
        State::Taken => return true,
        // An unfinished call for this course led here, so the course needs itself.
        State::Open => return false,
        State::New => states[course] = State::Open,
    }
    if !needs[course].iter().all(|&needed| take(needed, needs, states, order)) {
        return false;
    }
    states[course] = State::Taken;
    order.push(course as i32);
    true
}
