// bug: line 15: merging ignores levels that only the right subtree has
use std::cell::RefCell;
use std::rc::Rc;

pub fn level_order(root: Option<Rc<RefCell<TreeNode>>>) -> Vec<Vec<i32>> {
    if root.is_none() {
        return vec![];
    }
    let root = root.unwrap();
    let left = level_order(root.borrow().left.clone());
    let right = level_order(root.borrow().right.clone());

    // join the two subtrees row by row
    let mut rows = vec![vec![root.borrow().val]];
    for i in 0..left.len() {
        let mut row: Vec<i32> = Vec::new();
        if let Some(part) = left.get(i) {
            row.extend(part);
        }
        if let Some(part) = right.get(i) {
            row.extend(part);
        }
        rows.push(row);
    }
    rows
}
