// bug: line 20: `else if` skips the right child whenever there is a left child
use std::collections::VecDeque;
use std::{cell::RefCell, rc::Rc};

impl Solution {
    pub fn level_order(root: Option<Rc<RefCell<TreeNode>>>) -> Vec<Vec<i32>> {
        let mut levels: Vec<Vec<i32>> = Vec::new();
        let mut q = VecDeque::new();
        if let Some(r) = root {
            q.push_back((r, 0));
        }
        while let Some((rc, d)) = q.pop_front() {
            if d >= levels.len() {
                levels.push(Vec::new());
            }
            let n = rc.borrow();
            levels[d].push(n.val);
            if let Some(l) = n.left.clone() {
                q.push_back((l, d + 1));
            } else if let Some(r) = n.right.clone() {
                q.push_back((r, d + 1));
            }
        }
        levels
    }
}
