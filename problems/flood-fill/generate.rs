//! Images of a few colours, one of them common. With 65,536 equally likely colours, nearly every
//! region would be a single pixel.

pub fn generate(rng: &mut Rng, size: usize) -> (Vec<Vec<i32>>, i32, i32, i32) {
    let longest = (2 + size / 2).min(50);
    let shortest = (size / 3).max(1);
    let (rows, columns) = (rng.between(shortest, longest), rng.between(shortest, longest));
    let greatest = if rng.chance(25) { 65535 } else { 9 };
    let palette: Vec<i32> = (0..4).map(|_| rng.between(0, greatest)).collect();
    let other_percent = rng.between(15, 55);
    let mut image = vec![vec![palette[0]; columns]; rows];
    for pixel in image.iter_mut().flatten() {
        if rng.chance(other_percent) {
            *pixel = *rng.pick(&palette[1..]);
        }
    }
    let color = if rng.chance(30) { *rng.pick(&palette) } else { rng.between(0, greatest) };
    (image, rng.between(0, rows - 1) as i32, rng.between(0, columns - 1) as i32, color)
}
