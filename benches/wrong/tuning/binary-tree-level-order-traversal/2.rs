// bug: line 11: the right subtree is walked first, so levels come out right to left
use std::{cell::RefCell, rc::Rc};

fn walk(node: &Option<Rc<RefCell<TreeNode>>>, depth: usize, out: &mut Vec<Vec<i32>>) {
    if let Some(n) = node {
        let n = n.borrow();
        if out.len() == depth {
            out.push(vec![]);
        }
        out[depth].push(n.val);
        walk(&n.right, depth + 1, out);
        walk(&n.left, depth + 1, out);
    }
}

pub fn level_order(root: Option<Rc<RefCell<TreeNode>>>) -> Vec<Vec<i32>> {
    let mut out = vec![];
    walk(&root, 0, &mut out);
    out
}
