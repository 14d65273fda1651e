// bug: line 18: the span never grows left into column 0
impl Solution {
    pub fn flood_fill(image: Vec<Vec<i32>>, sr: i32, sc: i32, color: i32) -> Vec<Vec<i32>> {
        let mut img = image;
        let (m, n) = (img.len(), img[0].len());
        let target = img[sr as usize][sc as usize];
        if target == color {
            return img;
        }
        // scanline fill
        let mut seeds = vec![(sr as usize, sc as usize)];
        while let Some((y, x)) = seeds.pop() {
            if img[y][x] != target {
                continue;
            }
            let mut lo = x;
            let mut hi = x;
            while lo > 1 && img[y][lo - 1] == target {
                lo -= 1;
            }
            while hi < n - 1 && img[y][hi + 1] == target {
                hi += 1;
            }
            for i in lo..=hi {
                img[y][i] = color;
                if y > 0 {
                    seeds.push((y - 1, i));
                }
                if y < m - 1 {
                    seeds.push((y + 1, i));
                }
            }
        }
        img
    }
}
