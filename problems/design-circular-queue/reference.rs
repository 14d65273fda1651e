//! The standard library's own ring buffer, with a limit on its length.

use std::collections::VecDeque;

pub struct MyCircularQueue {
    values: VecDeque<i32>,
    capacity: usize,
}

impl MyCircularQueue {
    pub fn new(k: i32) -> Self {
        Self { values: VecDeque::new(), capacity: k as usize }
    }

    pub fn en_queue(&mut self, value: i32) -> bool {
        if self.is_full() {
            return false;
        }
        self.values.push_back(value);
        true
    }

    pub fn de_queue(&mut self) -> bool {
        self.values.pop_front().is_some()
    }

    pub fn front(&self) -> i32 {
        self.values.front().copied().unwrap_or(-1)
    }

    pub fn rear(&self) -> i32 {
        self.values.back().copied().unwrap_or(-1)
    }

    pub fn is_empty(&self) -> bool {
        self.values.is_empty()
    }

    pub fn is_full(&self) -> bool {
        self.values.len() == self.capacity
    }
}
