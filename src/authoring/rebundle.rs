//! The build script. These folders are built into the binary, so a change to one must rebuild it.

fn main() {
    println!("cargo::rerun-if-changed=problems");
    println!("cargo::rerun-if-changed=cases");
    println!("cargo::rerun-if-changed=src/web/assets");
}
