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
        unordered_set<Square, SquareHash> seen{Square{0, 0}};
        vector<Square> level{Square{0, 0}};
        int moves = 0;
        while (find(level.begin(), level.end(), Square{x, y}) == level.end()) {
            vector<Square> nextLevel;
            for (auto [fromX, fromY] : level) {
                for (auto [dx, dy] : MOVES) {
                    Square square{fromX + dx, fromY + dy};
                    if (seen.insert(square).second) {
                        nextLevel.push_back(square);
                    }
                }
            }
            level = move(nextLevel);
            ++moves;
        }
        return moves;
    }
};
