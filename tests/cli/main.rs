//! Drives the real binary, compiler and sandbox over kits in temporary folders.

mod authoring;
mod bad_input;
mod cache;
mod confinement;
mod encodings;
mod forms;
mod grading;
mod guide;
mod handouts;
mod harness;
mod import;
mod kills;
mod knight;
mod limits;
mod output;
mod practice;
mod programs;
mod reports;
mod rosters;
mod scoring;
mod search;
mod snapshots;
mod stored;
mod submissions;
mod tiny_inputs;
mod types;
