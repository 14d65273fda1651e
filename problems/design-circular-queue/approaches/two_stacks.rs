pub struct MyCircularQueue {
    /// The newer values, with the newest on top.
    incoming: Vec<i32>,
    /// The older values, with the oldest on top.
    outgoing: Vec<i32>,
    capacity: usize,
}

impl MyCircularQueue {
    pub fn new(k: i32) -> Self {
        Self { incoming: Vec::new(), outgoing: Vec::new(), capacity: k as usize }
    }

    pub fn en_queue(&mut self, value: i32) -> bool {
        if self.is_full() {
            return false;
        }
        self.incoming.push(value);
        true
    }

    pub fn de_queue(&mut self) -> bool {
        if self.outgoing.is_empty() {
            while let Some(value) = self.incoming.pop() {
                self.outgoing.push(value);
            }
        }
        self.outgoing.pop().is_some()
    }

    pub fn front(&self) -> i32 {
        self.outgoing.last().or(self.incoming.first()).copied().unwrap_or(-1)
    }

    pub fn rear(&self) -> i32 {
        self.incoming.last().or(self.outgoing.first()).copied().unwrap_or(-1)
    }

    pub fn is_empty(&self) -> bool {
        self.incoming.is_empty() && self.outgoing.is_empty()
    }

    pub fn is_full(&self) -> bool {
        self.incoming.len() + self.outgoing.len() == self.capacity
    }
}
