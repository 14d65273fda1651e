//! Types, values and their comparison. Nothing here does I/O.

mod charset;
pub mod compare;
mod decimal;
pub mod domain;
pub mod encoded;
mod pairing;
pub mod rng;
pub mod tokens;
pub mod tree;
mod types;
mod unordered;
mod value;
pub mod wire;

pub use charset::CharSet;
pub use types::{FloatType, IntType, Type};
pub use value::Value;
