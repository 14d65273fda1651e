pub fn sum_up(nums: Vec<i32>) -> i32 {
    nums.iter().sum()
}
