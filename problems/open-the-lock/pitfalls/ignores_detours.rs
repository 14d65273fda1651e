pub fn open_lock(deadends: Vec<String>, target: String) -> i32 {
    if deadends.iter().any(|code| code == "0000") {
        return -1;
    }
    // The mistake: dead ends may block every route that is this short.
    target.bytes().map(|digit| i32::from(digit - b'0')).map(|digit| digit.min(10 - digit)).sum()
}
