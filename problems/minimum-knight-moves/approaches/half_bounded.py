from collections import deque

MOVES = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]


class Solution:
    def minKnightMoves(self, x: int, y: int) -> int:
        target = (abs(x), abs(y))
        seen = {(0, 0)}
        queue = deque([((0, 0), 0)])
        # The quadrant has no end, so the queue is never empty.
        while True:
            square, moves = queue.popleft()
            if square == target:
                return moves
            for dx, dy in MOVES:
                neighbour = (square[0] + dx, square[1] + dy)
                # Routes to squares near the origin step just behind an axis.
                if neighbour[0] >= -2 and neighbour[1] >= -2 and neighbour not in seen:
                    seen.add(neighbour)
                    queue.append((neighbour, moves + 1))
