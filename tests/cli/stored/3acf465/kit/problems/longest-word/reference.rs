fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let words = text.split_whitespace().rev();
    println!("{}", words.max_by_key(|word| word.len()).unwrap());
}
