use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

pub fn level_order(root: Option<Rc<RefCell<TreeNode>>>) -> Vec<Vec<i32>> {
    if root.is_none() {
        return Vec::new();
    }
    let mut levels = Vec::new();
    let mut queue = VecDeque::from([root]);
    while !queue.is_empty() {
        let width = queue.len();
        let mut level = Vec::new();
        for _ in 0..width {
            let Some(node) = queue.pop_front().flatten() else { continue };
            let node = node.borrow();
            level.push(node.val);
            queue.push_back(node.left.clone());
            queue.push_back(node.right.clone());
        }
        // The mistake: in the last round the queue holds only None, so the level is empty.
        levels.push(level);
    }
    levels
}
