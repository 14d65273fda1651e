//! A chain that turns left or right at random: the tallest tree with n nodes.

use std::cell::RefCell;
use std::rc::Rc;

pub fn input(rng: &mut Rng, n: usize) -> Option<Rc<RefCell<TreeNode>>> {
    let mut chain = None;
    for _ in 0..n {
        let mut node = TreeNode::new(rng.between(-1000, 1000));
        if rng.chance(50) {
            node.left = chain;
        } else {
            node.right = chain;
        }
        chain = Some(Rc::new(RefCell::new(node)));
    }
    chain
}
