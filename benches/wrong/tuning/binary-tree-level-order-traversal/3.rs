// bug: line 19: the level made only of missing children is added as an empty list
use std::{cell::RefCell, rc::Rc};

pub fn level_order(root: Option<Rc<RefCell<TreeNode>>>) -> Vec<Vec<i32>> {
    if root.is_none() {
        return vec![];
    }
    let mut ans = vec![];
    let mut current = vec![root];
    while !current.is_empty() {
        let mut vals = vec![];
        let mut next = vec![];
        for node in current.into_iter().flatten() {
            let b = node.borrow();
            vals.push(b.val);
            next.push(b.left.clone());
            next.push(b.right.clone());
        }
        ans.push(vals);
        current = next;
    }
    ans
}
