// bug: line 15: the levels are taken from a HashMap in arbitrary order, not by depth
use std::collections::HashMap;
use std::{cell::RefCell, rc::Rc};

pub fn level_order(root: Option<Rc<RefCell<TreeNode>>>) -> Vec<Vec<i32>> {
    let mut by_depth: HashMap<usize, Vec<i32>> = HashMap::new();
    let mut stack = vec![(root, 0)];
    while let Some((item, depth)) = stack.pop() {
        let Some(node) = item else { continue };
        let node = node.borrow();
        by_depth.entry(depth).or_default().push(node.val);
        stack.push((node.right.clone(), depth + 1));
        stack.push((node.left.clone(), depth + 1));
    }
    by_depth.into_values().collect()
}
