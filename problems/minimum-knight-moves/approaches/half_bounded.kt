val MOVES = listOf(1 to 2, 2 to 1, 2 to -1, 1 to -2, -1 to -2, -2 to -1, -2 to 1, -1 to 2)

data class Square(val x: Int, val y: Int) {
    // The default hash gives many nearby squares the same value.
    override fun hashCode() = x * 1021 + y
}

class Solution {
    fun minKnightMoves(x: Int, y: Int): Int {
        val target = Square(abs(x), abs(y))
        val seen = hashSetOf(Square(0, 0))
        val queue = ArrayDeque(listOf(Square(0, 0) to 0))
        // The quadrant has no end, so the queue is never empty.
        while (true) {
            val (square, moves) = queue.removeFirst()
            if (square == target) {
                return moves
            }
            for ((dx, dy) in MOVES) {
                val next = Square(square.x + dx, square.y + dy)
                // Routes to squares near the origin step just behind an axis.
                if (next.x >= -2 && next.y >= -2 && seen.add(next)) {
                    queue.addLast(next to moves + 1)
                }
            }
        }
    }
}
