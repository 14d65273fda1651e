//! The practice kit, in the terminal and in the browser.
