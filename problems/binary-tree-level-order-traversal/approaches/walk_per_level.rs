use std::cell::RefCell;
use std::rc::Rc;

pub fn level_order(root: Option<Rc<RefCell<TreeNode>>>) -> Vec<Vec<i32>> {
    let mut levels = Vec::new();
    loop {
        let mut level = Vec::new();
        collect(&root, levels.len(), &mut level);
        if level.is_empty() {
            return levels;
        }
        levels.push(level);
    }
}

/// Adds the values that are exactly `steps` below `node`, from left to right.
fn collect(node: &Option<Rc<RefCell<TreeNode>>>, steps: usize, level: &mut Vec<i32>) {
    let Some(node) = node else { return };
    let node = node.borrow();
    if steps == 0 {
        level.push(node.val);
    } else {
        collect(&node.left, steps - 1, level);
        collect(&node.right, steps - 1, level);
    }
}
