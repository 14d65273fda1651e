//! Types, values and their comparison. Nothing here does I/O.

mod as_rust;
mod charset;
mod choices;
pub mod compare;
mod decimal;
pub mod domain;
pub mod encoded;
mod keyed;
mod named;
mod pairing;
pub mod rng;
pub mod tokens;
pub mod tree;
mod types;
mod unordered;
mod value;
pub mod wire;

pub use charset::CharSet;
pub use choices::{Choices, Scope};
pub use keyed::Keyed;
pub use named::{Definition, Family, Field, MOST_DEPTH, Variant};
pub use types::{FloatType, IntType, Type};
pub use value::{Value, toml_key};
