// bug: line 24: the cell id multiplies by the number of rows instead of columns
struct Dsu {
    parent: Vec<usize>,
}

impl Dsu {
    fn find(&mut self, mut x: usize) -> usize {
        while self.parent[x] != x {
            self.parent[x] = self.parent[self.parent[x]];
            x = self.parent[x];
        }
        x
    }

    fn union(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.find(a), self.find(b));
        self.parent[a] = b;
        a != b
    }
}

pub fn num_islands(grid: Vec<Vec<char>>) -> i32 {
    let (rows, cols) = (grid.len(), grid[0].len());
    let id = |r: usize, c: usize| r * rows + c;
    let mut dsu = Dsu {
        parent: (0..rows * cols).collect(),
    };
    let mut total = 0;
    for r in 0..rows {
        for c in 0..cols {
            if grid[r][c] == '1' {
                total += 1;
                if r > 0 && grid[r - 1][c] == '1' && dsu.union(id(r, c), id(r - 1, c)) {
                    total -= 1;
                }
                if c > 0 && grid[r][c - 1] == '1' && dsu.union(id(r, c), id(r, c - 1)) {
                    total -= 1;
                }
            }
        }
    }
    total
}
