pub struct MyCircularQueue {
    slots: Vec<i32>,
    /// The slot of the oldest value.
    head: usize,
    len: usize,
}

impl MyCircularQueue {
    pub fn new(k: i32) -> Self {
        Self { slots: vec![0; k as usize], head: 0, len: 0 }
    }

    pub fn en_queue(&mut self, value: i32) -> bool {
        if self.is_full() {
            return false;
        }
        let free = self.slot(self.len);
        self.slots[free] = value;
        self.len += 1;
        true
    }

    pub fn de_queue(&mut self) -> bool {
        if self.is_empty() {
            return false;
        }
        self.head = self.slot(1);
        self.len -= 1;
        true
    }

    pub fn front(&self) -> i32 {
        if self.is_empty() { -1 } else { self.slots[self.head] }
    }

    pub fn rear(&self) -> i32 {
        // The mistake: this is the slot to fill next, not the one that was filled last.
        if self.is_empty() { -1 } else { self.slots[self.slot(self.len)] }
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub fn is_full(&self) -> bool {
        self.len == self.slots.len()
    }

    /// The slot that is `offset` places behind the front.
    fn slot(&self, offset: usize) -> usize {
        (self.head + offset) % self.slots.len()
    }
}
