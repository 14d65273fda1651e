//! Trees of every shape, from bushes to chains.

use std::cell::RefCell;
use std::rc::Rc;

pub fn generate(rng: &mut Rng, size: usize) -> Option<Rc<RefCell<TreeNode>>> {
    let most = (3 + size * size / 5).min(2000);
    let count = rng.between(most / 2, most);
    let greatest = *rng.pick(&[3, 99, 1000]);
    let chain_percent = *rng.pick(&[0, 0, 50, 95]);
    let new_node =
        |rng: &mut Rng| Rc::new(RefCell::new(TreeNode::new(rng.between(-greatest, greatest))));
    let root = new_node(rng);
    // The places where a node could be added. The newest node's two are last.
    let mut gaps = vec![(root.clone(), true), (root.clone(), false)];
    for _ in 1..count {
        let first = if rng.chance(chain_percent) { gaps.len() - 2 } else { 0 };
        let (parent, is_left) = gaps.swap_remove(rng.between(first, gaps.len() - 1));
        let node = new_node(rng);
        gaps.extend([(node.clone(), true), (node.clone(), false)]);
        if is_left {
            parent.borrow_mut().left = Some(node);
        } else {
            parent.borrow_mut().right = Some(node);
        }
    }
    Some(root)
}
