const LAND: char = '1';

pub fn num_islands(grid: Vec<Vec<char>>) -> i32 {
    let (rows, columns) = (grid.len(), grid[0].len());
    let mut sets = Sets::new(rows * columns);
    let mut islands = 0;
    for row in 0..rows {
        for column in 0..columns {
            if grid[row][column] != LAND {
                continue;
            }
            islands += 1;
            let cell = row * columns + column;
            if row > 0 && grid[row - 1][column] == LAND && sets.join(cell, cell - columns) {
                islands -= 1;
            }
            if column > 0 && grid[row][column - 1] == LAND && sets.join(cell, cell - 1) {
                islands -= 1;
            }
        }
    }
    islands
}

/// Following `parent` from any cell ends at the leader of its set, which is its own parent.
struct Sets {
    parent: Vec<usize>,
    size: Vec<usize>,
}

impl Sets {
    fn new(cells: usize) -> Self {
        Self { parent: (0..cells).collect(), size: vec![1; cells] }
    }

    fn leader(&mut self, mut cell: usize) -> usize {
        while self.parent[cell] != cell {
            // Skipping a generation makes the next walk shorter.
            self.parent[cell] = self.parent[self.parent[cell]];
            cell = self.parent[cell];
        }
        cell
    }

    /// Merges two cells' sets, and says whether they were separate until now.
    fn join(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.leader(a), self.leader(b));
        if a == b {
            return false;
        }
        let (small, large) = if self.size[a] < self.size[b] { (a, b) } else { (b, a) };
        self.parent[small] = large;
        self.size[large] += self.size[small];
        true
    }
}
