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
            // The mistake: this takes the newest node, which may be on a deeper level.
            let node = queue.pop_back().expect("the level has this many nodes");
            let node = node.borrow();
            level.push(node.val);
            queue.extend(node.left.clone());
            queue.extend(node.right.clone());
        }
        levels.push(level);
    }
    levels
}
