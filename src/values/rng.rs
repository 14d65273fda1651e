//! The random numbers behind generated inputs, in `judge` and in a problem's `generate.rs`.
//!
//! Kits store seeds, so no sequence here may ever change. The generator is SplitMix64, which is
//! small enough to compile into generators, where no crate is available.

#[derive(Debug, Clone)]
pub struct Rng(u64);

impl Rng {
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    pub fn next_u64(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    /// An integer from `low` to `high`, both included.
    #[track_caller]
    pub fn between<T: TryInto<i128> + TryFrom<i128>>(&mut self, low: T, high: T) -> T {
        let (Ok(low), Ok(high)) = (low.try_into(), high.try_into()) else {
            panic!("the range does not fit in an i128");
        };
        assert!(low <= high, "the range {low} to {high} is empty");
        let raw = u128::from(self.next_u64()) << 64 | u128::from(self.next_u64());
        let offset = high.abs_diff(low).checked_add(1).map_or(raw, |span| raw % span);
        T::try_from(low.wrapping_add_unsigned(offset)).unwrap_or_else(|_| unreachable!())
    }

    /// True `percent` times in a hundred.
    pub fn chance(&mut self, percent: usize) -> bool {
        self.between(0, 99) < percent
    }

    /// A number from 0 up to, but not including, 1.
    pub fn fraction(&mut self) -> f64 {
        (self.next_u64() >> 11) as f64 / (1u64 << 53) as f64
    }

    #[track_caller]
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        assert!(!items.is_empty(), "there is nothing to pick from");
        &items[self.between(0, items.len() - 1)]
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.between(0, last));
        }
    }
}
