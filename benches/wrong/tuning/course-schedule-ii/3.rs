// bug: line 21: a course stays marked as on the path after it is finished, so a shared prerequisite looks like a cycle
fn dfs(
    u: usize,
    needs: &[Vec<usize>],
    on_path: &mut [bool],
    done: &mut [bool],
    out: &mut Vec<i32>,
) -> bool {
    if on_path[u] {
        return false;
    }
    if done[u] {
        return true;
    }
    on_path[u] = true;
    for &v in &needs[u] {
        if !dfs(v, needs, on_path, done, out) {
            return false;
        }
    }
    done[u] = true;
    out.push(u as i32);
    true
}

pub fn find_order(num_courses: i32, prerequisites: Vec<Vec<i32>>) -> Vec<i32> {
    let n = num_courses as usize;
    let mut needs = vec![vec![]; n];
    for p in &prerequisites {
        needs[p[0] as usize].push(p[1] as usize);
    }
    let mut on_path = vec![false; n];
    let mut done = vec![false; n];
    let mut out = vec![];
    for u in 0..n {
        if !done[u] && !dfs(u, &needs, &mut on_path, &mut done, &mut out) {
            return vec![];
        }
    }
    out
}
