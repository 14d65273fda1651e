//! A module for each file or folder in solutions/. build.rs lists them.
#![allow(dead_code)]

mod nodes;

include!(concat!(env!("OUT_DIR"), "/solutions.rs"));
