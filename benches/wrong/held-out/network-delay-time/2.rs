// bug: line 15: the middle node is the innermost loop of Floyd-Warshall
impl Solution {
    pub fn network_delay_time(times: Vec<Vec<i32>>, n: i32, k: i32) -> i32 {
        const INF: i32 = 1_000_000;
        let n = n as usize;
        let mut d = vec![vec![INF; n]; n];
        for i in 0..n {
            d[i][i] = 0;
        }
        for e in times {
            d[e[0] as usize - 1][e[1] as usize - 1] = e[2];
        }
        for i in 0..n {
            for j in 0..n {
                for via in 0..n {
                    d[i][j] = d[i][j].min(d[i][via] + d[via][j]);
                }
            }
        }
        let worst = *d[k as usize - 1].iter().max().unwrap();
        if worst >= INF {
            return -1;
        }
        worst
    }
}
