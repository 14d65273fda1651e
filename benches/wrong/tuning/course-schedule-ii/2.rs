// bug: line 26: a partial order is returned when a cycle leaves courses untaken
pub fn find_order(num_courses: i32, prerequisites: Vec<Vec<i32>>) -> Vec<i32> {
    let n = num_courses as usize;
    let mut unlocks: Vec<Vec<usize>> = vec![Vec::new(); n];
    let mut waiting = vec![0; n];
    for pair in prerequisites {
        unlocks[pair[1] as usize].push(pair[0] as usize);
        waiting[pair[0] as usize] += 1;
    }
    let mut ready = Vec::new();
    for c in 0..n {
        if waiting[c] == 0 {
            ready.push(c);
        }
    }
    let mut taken = Vec::new();
    while let Some(c) = ready.pop() {
        taken.push(c as i32);
        for &next in &unlocks[c] {
            waiting[next] -= 1;
            if waiting[next] == 0 {
                ready.push(next);
            }
        }
    }
    taken
}
