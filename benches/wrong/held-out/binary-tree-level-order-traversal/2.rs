// bug: line 18: values go into the last list instead of the list for their depth
use std::cell::RefCell;
use std::rc::Rc;

impl Solution {
    pub fn level_order(root: Option<Rc<RefCell<TreeNode>>>) -> Vec<Vec<i32>> {
        let mut out = vec![];
        Self::walk(&root, 0, &mut out);
        out
    }

    fn walk(node: &Option<Rc<RefCell<TreeNode>>>, depth: usize, out: &mut Vec<Vec<i32>>) {
        if let Some(rc) = node {
            let n = rc.borrow();
            if out.len() == depth {
                out.push(vec![]);
            }
            out.last_mut().unwrap().push(n.val);
            Self::walk(&n.left, depth + 1, out);
            Self::walk(&n.right, depth + 1, out);
        }
    }
}
