const MOVES = [[1, 2], [2, 1], [2, -1], [1, -2], [-1, -2], [-2, -1], [-2, 1], [-1, 2]];

// A Set compares arrays by identity, so a square becomes a number. Coordinates stay far below 4096.
const key = (x, y) => x * 4096 + y;

var minKnightMoves = function (x, y) {
  const target = key(Math.abs(x), Math.abs(y));
  const seen = new Set([key(0, 0)]);
  const queue = [[0, 0, 0]];
  // The loop also reaches what is pushed while it runs, which saves a slow shift().
  for (const [fromX, fromY, moves] of queue) {
    if (key(fromX, fromY) === target) {
      return moves;
    }
    for (const [dx, dy] of MOVES) {
      const nextX = fromX + dx;
      const nextY = fromY + dy;
      // Routes to squares near the origin step just behind an axis.
      if (nextX >= -2 && nextY >= -2 && !seen.has(key(nextX, nextY))) {
        seen.add(key(nextX, nextY));
        queue.push([nextX, nextY, moves + 1]);
      }
    }
  }
  throw new Error("the quadrant has no end");
};
