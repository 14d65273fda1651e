// bug: line 21: an empty list is added for the row of missing children
use std::cell::RefCell;
use std::rc::Rc;

pub fn level_order(root: Option<Rc<RefCell<TreeNode>>>) -> Vec<Vec<i32>> {
    let mut result: Vec<Vec<i32>> = Vec::new();
    let mut current = vec![root];
    while current.len() > 0 {
        let mut values = Vec::new();
        let mut next = Vec::new();
        for item in current {
            match item {
                Some(node) => {
                    values.push(node.borrow().val);
                    next.push(node.borrow().left.clone());
                    next.push(node.borrow().right.clone());
                }
                None => {}
            }
        }
        result.push(values);
        current = next;
    }
    result
}
