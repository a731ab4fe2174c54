#include "paths_astar.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <numbers>

namespace bench {
namespace {

constexpr std::uint32_t straight = 2378, diagonal = 3363;
constexpr int move_x[8] = {1, 0, -1, 0, 1, -1, -1, 1}, move_y[8] = {0, 1, 0, -1, 1, 1, -1, -1};

std::uint32_t index_of(int x, int y, int width) {
    return static_cast<std::uint32_t>(y * width + x);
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

inline void AStar::put(std::size_t place, Entry entry) {
    heap_[place] = entry;
    nodes_[entry.node].place = static_cast<std::uint32_t>(place);
}

inline void AStar::rise(std::size_t hole, Entry entry) {
    for (; hole > 0 && entry.key < heap_[(hole - 1) / 2].key; hole = (hole - 1) / 2)
        put(hole, heap_[(hole - 1) / 2]);
    put(hole, entry);
}

// The same branch-free descent as Ploy's own heap has.
inline AStar::Entry AStar::pop() {
    const Entry least = heap_.front();
    const std::size_t count = heap_.size() - 1;
    std::size_t hole = 0;
    for (std::size_t child = 1; child < count; child = 2 * hole + 1) {
        const bool second_is_less = heap_[child + 1].key < heap_[child].key;
        child += second_is_less & (child + 1 < count);
        put(hole, heap_[child]);
        hole = child;
    }
    rise(hole, heap_.back());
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

// The heuristic is consistent, so a closed node is never offered a lower cost and needs no mark.
double AStar::find(ploy_tile start, ploy_tile goal) {
    const std::uint32_t search = ++search_, first = index_of(start.x, start.y, width_);
    nodes_[first] = {search, 0, 0, 0};
    heap_.assign(1, {0, first, static_cast<std::int16_t>(start.x), static_cast<std::int16_t>(start.y)});
    while (!heap_.empty()) {
        const Entry at = pop();
        if (at.x == goal.x && at.y == goal.y) return trace_back(start, goal);
        const std::uint32_t so_far = nodes_[at.node].cost;
        for (std::uint32_t moves = moves_[at.node]; moves; moves &= moves - 1) {
            const auto move = static_cast<std::uint32_t>(std::countr_zero(moves));
            const int x = at.x + move_x[move], y = at.y + move_y[move];
            const std::uint32_t index = index_of(x, y, width_),
                                cost = so_far + (move < 4 ? straight : diagonal);
            Node &next = nodes_[index];
            const bool known = next.search == search;
            if (known && next.cost <= cost) continue;
            next.search = search;
            next.cost = cost;
            next.move = move;
            const std::uint64_t left = octile(x, y, goal);
            const Entry entry = {(cost + left) << 32 | left, index, static_cast<std::int16_t>(x),
                                 static_cast<std::int16_t>(y)};
            if (!known) heap_.push_back(entry);
            rise(known ? next.place : heap_.size() - 1, entry);
        }
    }
    return -1;
}

} // namespace bench
