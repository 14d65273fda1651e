// bug: line 21: a finished course is never taken off the current path
struct Planner {
    needs: Vec<Vec<usize>>,
    on_path: Vec<bool>,
    finished: Vec<bool>,
    order: Vec<i32>,
}

impl Planner {
    fn take(&mut self, course: usize) -> Result<(), ()> {
        if self.on_path[course] {
            return Err(());
        }
        if self.finished[course] {
            return Ok(());
        }
        self.on_path[course] = true;
        for i in 0..self.needs[course].len() {
            self.take(self.needs[course][i])?;
        }
        self.finished[course] = true;
        self.order.push(course as i32);
        Ok(())
    }
}

pub fn find_order(num_courses: i32, prerequisites: Vec<Vec<i32>>) -> Vec<i32> {
    let n = num_courses as usize;
    let mut planner = Planner {
        needs: vec![Vec::new(); n],
        on_path: vec![false; n],
        finished: vec![false; n],
        order: Vec::new(),
    };
    for p in prerequisites {
        planner.needs[p[0] as usize].push(p[1] as usize);
    }
    for course in 0..n {
        if !planner.finished[course] && planner.take(course).is_err() {
            return Vec::new();
        }
    }
    planner.order
}
