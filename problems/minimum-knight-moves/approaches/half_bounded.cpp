#include <array>
#include <cstddef>
#include <cstdlib>
#include <iostream>
#include <queue>
#include <unordered_set>
#include <utility>

using Square = std::pair<int, int>;

constexpr std::array<Square, 8> MOVES{
    {{1, 2}, {2, 1}, {2, -1}, {1, -2}, {-1, -2}, {-2, -1}, {-2, 1}, {-1, 2}}};

// The standard library has no hash for a pair. Coordinates stay far below 4096.
struct SquareHash {
    std::size_t operator()(Square square) const { return square.first * 4096 + square.second; }
};

int minKnightMoves(int x, int y) {
    const Square target{std::abs(x), std::abs(y)};
    std::unordered_set<Square, SquareHash> seen{Square{0, 0}};
    std::queue<std::pair<Square, int>> queue;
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

int main() {
    int x, y;
    std::cin >> x >> y;
    std::cout << minKnightMoves(x, y) << '\n';
}
