//! The library that is linked into every solver: it reads inputs, calls the solver and writes
//! answers. The user's compiler builds it from these files, so it uses only the standard library,
//! and nothing newer than edition 2024 needs.
//!
//! It runs inside the sandbox, beside untrusted code, so nothing it reports is trusted.

pub mod channel;
pub mod class;
pub mod decode;
pub mod encode;
pub mod meter;
pub mod nodes;
pub mod probe;
pub mod serve;
pub mod switch;
pub mod tests;
pub mod trace;
