//! The build script. It says which folders are built into the binary, so that a change rebuilds it.

fn main() {
    println!("cargo::rerun-if-changed=src/web/assets");
    println!("cargo::rustc-check-cfg=cfg(kit_built_in)");
    // A debug build reads the kit from the checkout, so that `cargo run` stays fresh as cases change.
    // Cargo cannot tell `cargo run --release` from `cargo install`, which must never be stale.
    if std::env::var("PROFILE").is_ok_and(|profile| profile == "release") {
        println!("cargo::rustc-cfg=kit_built_in");
        println!("cargo::rerun-if-changed=problems");
        println!("cargo::rerun-if-changed=cases");
    }
}
