using Square = pair<int, int>;

constexpr array<Square, 8> MOVES{
    {{1, 2}, {2, 1}, {2, -1}, {1, -2}, {-1, -2}, {-2, -1}, {-2, 1}, {-1, 2}}};

// The standard library has no hash for a pair. Coordinates stay far below 4096.
struct SquareHash {
    size_t operator()(Square square) const { return square.first * 4096 + square.second; }
};

struct Side {
    unordered_set<Square, SquareHash> seen;
    vector<Square> frontier;

    explicit Side(Square start) : seen{start}, frontier{start} {}

    void grow() {
        for (auto [x, y] : exchange(frontier, {})) {
            for (auto [dx, dy] : MOVES) {
                Square square{x + dx, y + dy};
                if (square.first >= -2 && square.second >= -2 && seen.insert(square).second) {
                    frontier.push_back(square);
                }
            }
        }
    }
};

class Solution {
public:
    int minKnightMoves(int x, int y) {
        Side near(Square{0, 0});
        Side far(Square{abs(x), abs(y)});
        const auto seenByFar = [&far](Square square) { return far.seen.count(square) > 0; };
        // Each level that either side grows adds one move to the route.
        int moves = 0;
        while (none_of(near.frontier.begin(), near.frontier.end(), seenByFar)) {
            if (near.frontier.size() > far.frontier.size()) {
                swap(near, far);
            }
            near.grow();
            ++moves;
        }
        return moves;
    }
};
