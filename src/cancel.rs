//! Ending work that is no longer wanted.

/// Asked every few milliseconds while a process runs.
#[derive(Clone, Copy)]
pub struct Cancel<'a>(&'a (dyn Fn() -> bool + Sync));

impl<'a> Cancel<'a> {
    pub fn never() -> Self {
        Self(&|| false)
    }

    pub fn when(is_unwanted: &'a (dyn Fn() -> bool + Sync)) -> Self {
        Self(is_unwanted)
    }

    pub fn is_set(self) -> bool {
        self.0()
    }
}
