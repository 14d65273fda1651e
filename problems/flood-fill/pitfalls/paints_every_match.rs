pub fn flood_fill(mut image: Vec<Vec<i32>>, sr: i32, sc: i32, color: i32) -> Vec<Vec<i32>> {
    let old = image[sr as usize][sc as usize];
    // The mistake: a pixel of the old colour need not be connected to the start.
    for pixel in image.iter_mut().flatten() {
        if *pixel == old {
            *pixel = color;
        }
    }
    image
}
