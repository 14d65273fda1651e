class Solution {
    static final int[][] MOVES = {
        {1, 2}, {2, 1}, {2, -1}, {1, -2}, {-1, -2}, {-2, -1}, {-2, 1}, {-1, 2}
    };

    record Square(int x, int y) {
        // The default hash gives many nearby squares the same value.
        @Override
        public int hashCode() {
            return x * 1021 + y;
        }
    }

    record Entry(Square square, int moves) {}

    public int minKnightMoves(int x, int y) {
        Square origin = new Square(0, 0);
        Square target = new Square(Math.abs(x), Math.abs(y));
        Set<Square> seen = new HashSet<>(Set.of(origin));
        Queue<Entry> queue = new ArrayDeque<>();
        queue.add(new Entry(origin, 0));
        // The quadrant has no end, so the queue is never empty.
        while (true) {
            Entry entry = queue.remove();
            Square square = entry.square();
            if (square.equals(target)) {
                return entry.moves();
            }
            for (int[] move : MOVES) {
                Square next = new Square(square.x() + move[0], square.y() + move[1]);
                // Routes to squares near the origin step just behind an axis.
                if (next.x() >= -2 && next.y() >= -2 && seen.add(next)) {
                    queue.add(new Entry(next, entry.moves() + 1));
                }
            }
        }
    }
}
