pub struct MyCircularQueue {
    slots: Vec<i32>,
    head: usize,
    /// The slot to fill next.
    tail: usize,
}

impl MyCircularQueue {
    pub fn new(k: i32) -> Self {
        Self { slots: vec![0; k as usize], head: 0, tail: 0 }
    }

    pub fn en_queue(&mut self, value: i32) -> bool {
        if self.is_full() {
            return false;
        }
        self.slots[self.tail] = value;
        self.tail = (self.tail + 1) % self.slots.len();
        true
    }

    pub fn de_queue(&mut self) -> bool {
        if self.is_empty() {
            return false;
        }
        self.head = (self.head + 1) % self.slots.len();
        true
    }

    pub fn front(&self) -> i32 {
        if self.is_empty() { -1 } else { self.slots[self.head] }
    }

    pub fn rear(&self) -> i32 {
        let k = self.slots.len();
        if self.is_empty() { -1 } else { self.slots[(self.tail + k - 1) % k] }
    }

    pub fn is_empty(&self) -> bool {
        self.head == self.tail
    }

    pub fn is_full(&self) -> bool {
        // The mistake: the distance from head to tail is 0 again, not k, when the ring is full.
        let k = self.slots.len();
        (self.tail + k - self.head) % k == k
    }
}
