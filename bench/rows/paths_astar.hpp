// The peer of the `paths` row: A* with a binary heap and the octile heuristic.
//
// It has the usual tuning: integer costs, the legal moves of each tile worked out beforehand, nodes that are
// never cleared, ties broken toward the goal, and no allocation once it is warm. Its heap can lower a key in
// place, which makes it about twice as fast as the same search over std::priority_queue.
#pragma once

#include <ploy/space/grid.h>

#include <cstdint>
#include <vector>

namespace bench {

class AStar {
public:
    // `kinds` has a ploy_tile_kind for each tile, row by row.
    AStar(int width, int height, const std::vector<std::uint8_t> &kinds);

    // Finds a shortest path and returns its length, or -1 if there is none.
    double find(ploy_tile start, ploy_tile goal);

private:
    struct Node {
        std::uint32_t search; // the rest is valid only if this is the present search
        std::uint32_t cost;
        std::uint32_t place; // in the heap, while it is open
        std::uint32_t move;  // the one that led here
    };
    struct Entry {
        std::uint64_t key; // the estimated length, over the estimate of what is left
        std::uint32_t node;
        std::int16_t x, y;
    };

    void put(std::size_t place, Entry entry);
    void rise(std::size_t hole, Entry entry);
    Entry pop();
    double trace_back(ploy_tile start, ploy_tile goal);

    int width_;
    std::vector<std::uint8_t> moves_; // a bit for each legal move
    std::vector<Node> nodes_;
    std::vector<Entry> heap_;
    std::vector<ploy_tile> path_; // from the goal back
    std::uint32_t search_ = 0;
};

} // namespace bench
