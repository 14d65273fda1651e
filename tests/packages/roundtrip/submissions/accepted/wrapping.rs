// The product overflows on purpose, which a release build allows.
fn main() {
    let line = std::io::read_to_string(std::io::stdin()).unwrap();
    let speeds: Vec<u64> = line.split_whitespace().map(|word| word.parse().unwrap()).collect();
    std::hint::black_box(speeds[0] * speeds[0] * speeds[1]);
    println!("{}", (2 * speeds[0] * speeds[1]) as f64 / (speeds[0] + speeds[1]) as f64);
}
