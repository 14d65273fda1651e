const NEVER: i32 = i32::MAX;

pub fn network_delay_time(times: Vec<Vec<i32>>, n: i32, k: i32) -> i32 {
    let (nodes, start) = (n as usize, k as usize - 1);
    let mut arrival = vec![NEVER; nodes];
    arrival[start] = 0;
    let mut improved = true;
    while improved {
        improved = false;
        for link in &times {
            let (from, to, delay) = (link[0] as usize - 1, link[1] as usize - 1, link[2]);
            // The mistake: this overflows if `from` has not been reached yet.
            let offer = arrival[from] + delay;
            if offer < arrival[to] {
                arrival[to] = offer;
                improved = true;
            }
        }
    }
    arrival.into_iter().max().filter(|&last| last != NEVER).unwrap_or(-1)
}
