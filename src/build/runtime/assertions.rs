//! The assertions that tests get in place of the standard ones, and of any that a solution exports.
//! This file is part of the runtime only, as its macros would replace `judge`'s own too.

#[macro_export]
macro_rules! assert {
    ($holds:expr $(,)?) => {
        $crate::assert!($holds, "{}", ::std::concat!("assertion failed: ", ::std::stringify!($holds)))
    };
    ($holds:expr, $($message:tt)+) => {
        if !$holds {
            let _failed = $crate::tests::Assertion(::std::option::Option::None);
            ::std::panic!($($message)+)
        }
    };
}

#[macro_export]
macro_rules! assert_eq {
    ($left:expr, $right:expr $(,)?) => {
        $crate::assert_eq!($left, $right, "assertion `left == right` failed")
    };
    ($left:expr, $right:expr, $($message:tt)+) => {
        match (&$left, &$right) {
            (left, right) => {
                if !(*left == *right) {
                    let _failed = $crate::tests::Assertion::unequal(&left, &right);
                    ::std::panic!($($message)+)
                }
            }
        }
    };
}

#[macro_export]
macro_rules! assert_ne {
    ($left:expr, $right:expr $(,)?) => {
        match (&$left, &$right) {
            (left, right) => {
                $crate::assert!(!(*left == *right), "assertion `left != right` failed: both are {:?}", left)
            }
        }
    };
    ($left:expr, $right:expr, $($message:tt)+) => {
        $crate::assert!(!($left == $right), $($message)+)
    };
}
