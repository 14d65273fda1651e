pub struct MyCircularQueue {
    /// Oldest first.
    values: Vec<i32>,
    capacity: usize,
}

impl MyCircularQueue {
    pub fn new(k: i32) -> Self {
        Self { values: Vec::new(), capacity: k as usize }
    }

    pub fn en_queue(&mut self, value: i32) -> bool {
        if self.is_full() {
            return false;
        }
        self.values.push(value);
        true
    }

    pub fn de_queue(&mut self) -> bool {
        if self.is_empty() {
            return false;
        }
        self.values.remove(0);
        true
    }

    pub fn front(&self) -> i32 {
        self.values.first().copied().unwrap_or(-1)
    }

    pub fn rear(&self) -> i32 {
        self.values.last().copied().unwrap_or(-1)
    }

    pub fn is_empty(&self) -> bool {
        self.values.is_empty()
    }

    pub fn is_full(&self) -> bool {
        self.values.len() == self.capacity
    }
}
