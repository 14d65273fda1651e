// bug: line 17: a course is taken once any one prerequisite is done, not all
impl Solution {
    pub fn find_order(num_courses: i32, prerequisites: Vec<Vec<i32>>) -> Vec<i32> {
        let total = num_courses as usize;
        let mut needs: Vec<Vec<usize>> = vec![Vec::new(); total];
        for pair in &prerequisites {
            needs[pair[0] as usize].push(pair[1] as usize);
        }
        let mut taken = vec![false; total];
        let mut answer = Vec::with_capacity(total);
        while answer.len() < total {
            let before = answer.len();
            for c in 0..total {
                if taken[c] {
                    continue;
                }
                if needs[c].is_empty() || needs[c].iter().any(|&p| taken[p]) {
                    taken[c] = true;
                    answer.push(c as i32);
                }
            }
            if answer.len() == before {
                return vec![];
            }
        }
        answer
    }
}
