// bug: line 12: a course is recorded on entering it instead of after the courses that follow it
struct Planner {
    after: Vec<Vec<usize>>,
    state: Vec<u8>,
    order: Vec<i32>,
    cyclic: bool,
}

impl Planner {
    fn visit(&mut self, c: usize) {
        self.state[c] = 1;
        self.order.push(c as i32);
        for i in 0..self.after[c].len() {
            let d = self.after[c][i];
            match self.state[d] {
                0 => self.visit(d),
                1 => self.cyclic = true,
                _ => {}
            }
        }
        self.state[c] = 2;
    }
}

pub fn find_order(num_courses: i32, prerequisites: Vec<Vec<i32>>) -> Vec<i32> {
    let n = num_courses as usize;
    let mut p = Planner {
        after: vec![vec![]; n],
        state: vec![0; n],
        order: vec![],
        cyclic: false,
    };
    for e in &prerequisites {
        p.after[e[1] as usize].push(e[0] as usize);
    }
    for c in 0..n {
        if p.state[c] == 0 {
            p.visit(c);
        }
    }
    if p.cyclic {
        return vec![];
    }
    p.order.reverse();
    p.order
}
