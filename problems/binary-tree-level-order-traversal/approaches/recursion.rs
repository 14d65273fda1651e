use std::cell::RefCell;
use std::rc::Rc;

pub fn level_order(root: Option<Rc<RefCell<TreeNode>>>) -> Vec<Vec<i32>> {
    let mut levels = Vec::new();
    record(&root, 0, &mut levels);
    levels
}

fn record(node: &Option<Rc<RefCell<TreeNode>>>, depth: usize, levels: &mut Vec<Vec<i32>>) {
    let Some(node) = node else { return };
    let node = node.borrow();
    // The first node to be reached at a depth opens that depth's list.
    if depth == levels.len() {
        levels.push(Vec::new());
    }
    levels[depth].push(node.val);
    record(&node.left, depth + 1, levels);
    record(&node.right, depth + 1, levels);
}
