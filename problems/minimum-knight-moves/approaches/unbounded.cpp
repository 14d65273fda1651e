#include <algorithm>
#include <array>
#include <cstddef>
#include <iostream>
#include <unordered_set>
#include <utility>
#include <vector>

using Square = std::pair<int, int>;

constexpr std::array<Square, 8> MOVES{
    {{1, 2}, {2, 1}, {2, -1}, {1, -2}, {-1, -2}, {-2, -1}, {-2, 1}, {-1, 2}}};

// The standard library has no hash for a pair. Coordinates stay far below 4096.
struct SquareHash {
    std::size_t operator()(Square square) const { return square.first * 4096 + square.second; }
};

int minKnightMoves(int x, int y) {
    std::unordered_set<Square, SquareHash> seen{Square{0, 0}};
    std::vector<Square> level{Square{0, 0}};
    int moves = 0;
    while (std::find(level.begin(), level.end(), Square{x, y}) == level.end()) {
        std::vector<Square> nextLevel;
        for (auto [fromX, fromY] : level) {
            for (auto [dx, dy] : MOVES) {
                Square square{fromX + dx, fromY + dy};
                if (seen.insert(square).second) {
                    nextLevel.push_back(square);
                }
            }
        }
        level = std::move(nextLevel);
        ++moves;
    }
    return moves;
}

int main() {
    int x, y;
    std::cin >> x >> y;
    std::cout << minKnightMoves(x, y) << '\n';
}
