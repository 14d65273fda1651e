fn main() {
    compile_error!("not written yet")
}
