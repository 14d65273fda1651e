use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

pub fn level_order(root: Option<Rc<RefCell<TreeNode>>>) -> Vec<Vec<i32>> {
    let mut levels = Vec::new();
    let mut queue = VecDeque::new();
    queue.extend(root);
    while !queue.is_empty() {
        let width = queue.len();
        let mut level = Vec::new();
        for _ in 0..width {
            let node = queue.pop_front().expect("the level has this many nodes");
            let node = node.borrow();
            level.push(node.val);
            // The mistake: a queue keeps its order, so the left child must go in first.
            queue.extend(node.right.clone());
            queue.extend(node.left.clone());
        }
        levels.push(level);
    }
    levels
}
