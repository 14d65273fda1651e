// bug: line 16: left is stacked before right, so levels come out right to left
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

impl Solution {
    pub fn level_order(root: Option<Rc<RefCell<TreeNode>>>) -> Vec<Vec<i32>> {
        let Some(root) = root else {
            return Vec::new();
        };
        let mut by_depth: BTreeMap<u32, Vec<i32>> = BTreeMap::new();
        let mut stack = vec![(root, 0)];
        while let Some((rc, depth)) = stack.pop() {
            let node = rc.borrow();
            by_depth.entry(depth).or_default().push(node.val);
            for child in [&node.left, &node.right] {
                if let Some(c) = child {
                    stack.push((c.clone(), depth + 1));
                }
            }
        }
        by_depth.into_values().collect()
    }
}
