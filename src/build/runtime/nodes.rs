//! Linked lists and trees. The node types belong to the solver's crate, which may define its own,
//! so they are reached through traits. Nothing here recurses.

pub use std::cell::RefCell;
use std::collections::{HashMap, VecDeque};
pub use std::rc::Rc;

use super::channel::CYCLIC;
use super::decode::{Decode, Input};
use super::encode::{Encode, Reply};

pub type Subtree<N> = Option<Rc<RefCell<N>>>;

pub trait ListLink: Sized {
    fn link(val: i32, next: Option<Box<Self>>) -> Self;
    fn parts(&self) -> (i32, Option<&Self>);
}

pub trait TreeLink: Sized {
    fn link(val: i32) -> Self;
    fn parts(&self) -> (i32, [&Subtree<Self>; 2]);
    fn children(&mut self) -> [&mut Subtree<Self>; 2];
}

#[macro_export]
macro_rules! link_list_node {
    ($runtime:ident, $node:ty) => {
        impl $runtime::nodes::ListLink for $node {
            fn link(val: i32, next: Option<Box<Self>>) -> Self {
                Self { val, next }
            }

            fn parts(&self) -> (i32, Option<&Self>) {
                (self.val, self.next.as_deref())
            }
        }

        impl $runtime::decode::Decode for Box<$node> {
            fn decode(input: &mut $runtime::decode::Input) -> Self {
                Self::decode_option(input).expect("signatures hold lists only inside Option")
            }

            fn decode_option(input: &mut $runtime::decode::Input) -> Option<Self> {
                $runtime::nodes::decode_list(input)
            }
        }

        impl $runtime::encode::Encode for Box<$node> {
            fn encode(&self, reply: &mut $runtime::encode::Reply) {
                Self::encode_option(Some(self), reply);
            }

            fn encode_option(head: Option<&Self>, reply: &mut $runtime::encode::Reply) {
                $runtime::nodes::encode_list(head.map(|node| &**node), reply);
            }
        }
    };
}

#[macro_export]
macro_rules! link_tree_node {
    ($runtime:ident, $node:ty) => {
        impl $runtime::nodes::TreeLink for $node {
            fn link(val: i32) -> Self {
                Self { val, left: None, right: None }
            }

            fn parts(&self) -> (i32, [&$runtime::nodes::Subtree<Self>; 2]) {
                (self.val, [&self.left, &self.right])
            }

            fn children(&mut self) -> [&mut $runtime::nodes::Subtree<Self>; 2] {
                [&mut self.left, &mut self.right]
            }
        }
    };
}

pub fn decode_list<N: ListLink>(input: &mut Input) -> Option<Box<N>> {
    let values: Vec<i32> = input.read();
    values.into_iter().rfold(None, |next, val| Some(Box::new(N::link(val, next))))
}

pub fn encode_list<N: ListLink>(head: Option<&N>, reply: &mut Reply) {
    let mut values = Vec::new();
    // A marker that jumps ahead at each power of two meets the walker again only in a cycle.
    let mut walker = head;
    let mut marker = std::ptr::null();
    while let Some(node) = walker {
        if std::ptr::eq(node, marker) {
            return reply.restart(CYCLIC);
        }
        let (val, next) = node.parts();
        values.push(val);
        if values.len().is_power_of_two() {
            marker = node;
        }
        walker = next;
    }
    reply.write(&values);
}

impl<N: TreeLink> Decode for Rc<RefCell<N>> {
    fn decode(input: &mut Input) -> Self {
        Self::decode_option(input).expect("signatures hold trees only inside Option")
    }

    fn decode_option(input: &mut Input) -> Option<Self> {
        let mut nodes: Vec<Self> = Vec::new();
        for slot in 0..input.length() {
            let Some(val) = input.read() else { continue };
            let node = Rc::new(RefCell::new(N::link(val)));
            if let Some(link) = slot.checked_sub(1) {
                *nodes[link / 2].borrow_mut().children()[link % 2] = Some(node.clone());
            }
            nodes.push(node);
        }
        nodes.into_iter().next()
    }
}

impl<N: TreeLink> Encode for Rc<RefCell<N>> {
    fn encode(&self, reply: &mut Reply) {
        Self::encode_option(Some(self), reply);
    }

    fn encode_option(root: Option<&Self>, reply: &mut Reply) {
        if root.is_some_and(has_cycle) {
            return reply.restart(CYCLIC);
        }
        let mut slots: Vec<Option<i32>> = Vec::new();
        let mut queue = VecDeque::from([root.cloned()]);
        while let Some(slot) = queue.pop_front() {
            slots.push(slot.map(|node| {
                let node = node.borrow();
                let (val, children) = node.parts();
                queue.extend(children.map(Clone::clone));
                val
            }));
        }
        while slots.last() == Some(&None) {
            slots.pop();
        }
        reply.write(&slots);
    }
}

/// Sharing a subtree is fine; only a node that is its own descendant makes a cycle.
fn has_cycle<N: TreeLink>(root: &Rc<RefCell<N>>) -> bool {
    let mut is_open = HashMap::new();
    let mut stack = vec![(root.clone(), false)];
    while let Some((node, leaving)) = stack.pop() {
        if leaving {
            is_open.insert(Rc::as_ptr(&node), false);
            continue;
        }
        match is_open.get(&Rc::as_ptr(&node)) {
            Some(true) => return true,
            Some(false) => continue,
            None => is_open.insert(Rc::as_ptr(&node), true),
        };
        stack.push((node.clone(), true));
        let node = node.borrow();
        stack.extend(node.parts().1.into_iter().flatten().map(|child| (child.clone(), false)));
    }
    false
}
