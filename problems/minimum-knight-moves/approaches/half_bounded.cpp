using Square = pair<int, int>;

constexpr array<Square, 8> MOVES{
    {{1, 2}, {2, 1}, {2, -1}, {1, -2}, {-1, -2}, {-2, -1}, {-2, 1}, {-1, 2}}};

// The standard library has no hash for a pair. Coordinates stay far below 4096.
struct SquareHash {
    size_t operator()(Square square) const { return square.first * 4096 + square.second; }
};

class Solution {
public:
    int minKnightMoves(int x, int y) {
        const Square target{abs(x), abs(y)};
        unordered_set<Square, SquareHash> seen{Square{0, 0}};
        queue<pair<Square, int>> queue;
        queue.push({{0, 0}, 0});
        // The quadrant has no end, so the queue is never empty.
        while (true) {
            auto [square, moves] = queue.front();
            queue.pop();
            if (square == target) {
                return moves;
            }
            for (auto [dx, dy] : MOVES) {
                Square next{square.first + dx, square.second + dy};
                // Routes to squares near the origin step just behind an axis.
                if (next.first >= -2 && next.second >= -2 && seen.insert(next).second) {
                    queue.push({next, moves + 1});
                }
            }
        }
    }
};
