pub fn find_order(num_courses: i32, prerequisites: Vec<Vec<i32>>) -> Vec<i32> {
    let count = num_courses as usize;
    let mut taken = vec![false; count];
    let mut order = Vec::new();
    while order.len() < count {
        let mut blocked = vec![false; count];
        for pair in &prerequisites {
            let (course, needed) = (pair[0] as usize, pair[1] as usize);
            blocked[course] |= !taken[needed];
        }
        let term: Vec<usize> =
            (0..count).filter(|&course| !taken[course] && !blocked[course]).collect();
        if term.is_empty() {
            // Every course that is left waits for another that is left.
            return Vec::new();
        }
        for course in term {
            taken[course] = true;
            order.push(course as i32);
        }
    }
    order
}
