use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

pub fn level_order(root: Option<Rc<RefCell<TreeNode>>>) -> Vec<Vec<i32>> {
    let mut levels = Vec::new();
    let mut queue = VecDeque::new();
    queue.extend(root);
    while !queue.is_empty() {
        let mut level = Vec::new();
        // The mistake: queue.len() changes as nodes leave and their children join.
        while level.len() < queue.len() {
            let node = queue.pop_front().expect("the queue is not empty");
            let node = node.borrow();
            level.push(node.val);
            queue.extend(node.left.clone());
            queue.extend(node.right.clone());
        }
        levels.push(level);
    }
    levels
}
