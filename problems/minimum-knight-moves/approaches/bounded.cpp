using Square = pair<int, int>;

constexpr array<Square, 8> MOVES{
    {{1, 2}, {2, 1}, {2, -1}, {1, -2}, {-1, -2}, {-2, -1}, {-2, 1}, {-1, 2}}};
constexpr int MARGIN = 2;

class Solution {
public:
    int minKnightMoves(int x, int y) {
        // Shifting everything by the margin makes each coordinate an index.
        const Square target{abs(x) + MARGIN, abs(y) + MARGIN};
        const int width = target.first + MARGIN + 1, height = target.second + MARGIN + 1;
        vector<vector<bool>> seen(width, vector<bool>(height));
        seen[MARGIN][MARGIN] = true;
        queue<pair<Square, int>> queue;
        queue.push({{MARGIN, MARGIN}, 0});
        while (!queue.empty()) {
            auto [square, moves] = queue.front();
            queue.pop();
            if (square == target) {
                return moves;
            }
            for (auto [dx, dy] : MOVES) {
                const int nextX = square.first + dx, nextY = square.second + dy;
                const bool inside = 0 <= nextX && nextX < width && 0 <= nextY && nextY < height;
                if (inside && !seen[nextX][nextY]) {
                    seen[nextX][nextY] = true;
                    queue.push({{nextX, nextY}, moves + 1});
                }
            }
        }
        throw logic_error("the box always holds a route");
    }
};
