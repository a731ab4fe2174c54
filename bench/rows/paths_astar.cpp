#include "paths_astar.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <numbers>

namespace bench {
namespace {

constexpr std::uint32_t straight = 2378, diagonal = 3363;
constexpr int move_x[8] = {1, 0, -1, 0, 1, -1, -1, 1}, move_y[8] = {0, 1, 0, -1, 1, 1, -1, -1};

std::size_t index_of(int x, int y, int width) {
    return static_cast<std::size_t>(y) * static_cast<std::size_t>(width) + static_cast<std::size_t>(x);
}

std::uint32_t octile(int x, int y, ploy_tile goal) {
    const auto dx = static_cast<std::uint32_t>(std::abs(x - goal.x));
    const auto dy = static_cast<std::uint32_t>(std::abs(y - goal.y));
    return std::max(dx, dy) * straight + std::min(dx, dy) * (diagonal - straight);
}

} // namespace

AStar::AStar(int width, int height, const std::vector<std::uint8_t> &kinds)
    : width_(width), moves_(kinds.size()), nodes_(kinds.size()) {
    const auto open = [&](int x, int y) {
        return x >= 0 && y >= 0 && x < width && y < height &&
               !(kinds[index_of(x, y, width)] & PLOY_TILE_SOLID);
    };
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            if (!open(x, y)) continue;
            for (int move = 0; move < 8; move++) {
                const int to_x = x + move_x[move], to_y = y + move_y[move];
                if (open(to_x, to_y) && open(to_x, y) && open(x, to_y))
                    moves_[index_of(x, y, width)] |= static_cast<std::uint8_t>(1 << move);
            }
        }
    }
}

inline void AStar::push(std::size_t hole, Entry entry) {
    for (; hole > 0 && entry.key < heap_[(hole - 1) / 2].key; hole = (hole - 1) / 2)
        heap_[hole] = heap_[(hole - 1) / 2];
    heap_[hole] = entry;
}

// The same branch-free descent as Ploy's own heap has, which is faster than std::priority_queue.
inline AStar::Entry AStar::pop() {
    const Entry least = heap_.front();
    const std::size_t count = heap_.size() - 1;
    std::size_t hole = 0;
    for (std::size_t child = 1; child < count; child = 2 * hole + 1) {
        child += heap_[child + 1].key < heap_[child].key;
        heap_[hole] = heap_[child];
        hole = child;
    }
    push(hole, heap_.back());
    heap_.pop_back();
    return least;
}

double AStar::trace_back(ploy_tile start, ploy_tile goal) {
    double length = 0;
    path_.clear();
    for (ploy_tile at = goal; at.x != start.x || at.y != start.y;) {
        path_.push_back(at);
        const std::uint32_t move = nodes_[index_of(at.x, at.y, width_)].move;
        length += move < 4 ? 1 : std::numbers::sqrt2;
        at = {at.x - move_x[move], at.y - move_y[move]};
    }
    return length;
}

double AStar::find(ploy_tile start, ploy_tile goal) {
    const std::uint32_t search = ++search_;
    nodes_[index_of(start.x, start.y, width_)] = {0, search & 0xfffffff, 0, 0};
    heap_.assign(1, {0, start.x, start.y});
    while (!heap_.empty()) {
        const Entry at = pop();
        if (at.x == goal.x && at.y == goal.y) return trace_back(start, goal);
        const std::size_t index = index_of(at.x, at.y, width_);
        Node &node = nodes_[index];
        if (node.closed) continue;
        node.closed = 1;

        const std::uint32_t so_far = node.cost;
        for (std::uint32_t moves = moves_[index]; moves; moves &= moves - 1) {
            const auto move = static_cast<std::uint32_t>(std::countr_zero(moves));
            const int x = at.x + move_x[move], y = at.y + move_y[move];
            const std::uint32_t cost = so_far + (move < 4 ? straight : diagonal);
            Node &next = nodes_[index_of(x, y, width_)];
            if (next.search == search && next.cost <= cost) continue;
            next = {cost, search & 0xfffffff, move & 7, 0};
            const std::uint64_t left = octile(x, y, goal);
            heap_.emplace_back();
            push(heap_.size() - 1, {(cost + left) << 32 | left, x, y});
        }
    }
    return -1;
}

} // namespace bench
