// bug: line 21: union links the cell itself instead of its root
struct UnionFind {
    parent: Vec<usize>,
}

impl UnionFind {
    fn find(&mut self, mut x: usize) -> usize {
        while self.parent[x] != x {
            self.parent[x] = self.parent[self.parent[x]];
            x = self.parent[x];
        }
        x
    }

    fn union(&mut self, a: usize, b: usize) -> bool {
        let root_a = self.find(a);
        let root_b = self.find(b);
        if root_a == root_b {
            return false;
        }
        self.parent[a] = root_b;
        true
    }
}

impl Solution {
    pub fn num_islands(grid: Vec<Vec<char>>) -> i32 {
        let (rows, cols) = (grid.len(), grid[0].len());
        let mut uf = UnionFind {
            parent: (0..rows * cols).collect(),
        };
        let mut count = 0;
        for r in 0..rows {
            for c in 0..cols {
                if grid[r][c] != '1' {
                    continue;
                }
                count += 1;
                let id = r * cols + c;
                if r > 0 && grid[r - 1][c] == '1' && uf.union(id, id - cols) {
                    count -= 1;
                }
                if c > 0 && grid[r][c - 1] == '1' && uf.union(id, id - 1) {
                    count -= 1;
                }
            }
        }
        count
    }
}
