pub fn sum_up(nums: Vec<i32>) -> i32 {
    compile_error!("not written yet")
}
