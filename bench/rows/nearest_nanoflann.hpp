// Everyone's nearest enemy with nanoflann: a k-d tree for each party, rebuilt each tick, and searches that
// are bounded by the radius from the start. Its answers are those of ploy_crowd_nearest_enemies with each
// point's index for its key.
#pragma once

#include <ploy/base/types.h>

#include <nanoflann.hpp>

#include <array>
#include <cmath>
#include <cstdint>
#include <limits>
#include <memory>
#include <vector>

namespace bench {

struct Neighbour {
    static constexpr std::uint32_t none = UINT32_MAX;
    std::uint32_t index = none;
    float distance = 0;
};

class NanoflannNearest {
public:
    // Point i is at positions[i], and of the party parties[i].
    void build(const ploy_vec2 *positions, const std::uint8_t *parties, std::size_t count) {
        for (const auto &party : parties_) {
            party->cloud.positions.clear();
            party->indices.clear();
        }
        for (std::uint32_t i = 0; i < count; i++) {
            while (parties[i] >= parties_.size()) parties_.push_back(std::make_unique<Party>());
            parties_[parties[i]]->cloud.positions.push_back({positions[i].x, positions[i].y});
            parties_[parties[i]]->indices.push_back(i);
        }
        for (const auto &party : parties_) party->tree.buildIndex();
    }

    // The nearest point of any other party than `own`.
    Neighbour nearest_enemy(ploy_vec2 at, std::uint8_t own, float radius) const {
        const float query[] = {at.x, at.y};
        Closest closest{radius * radius};
        std::size_t number = 0;
        for (const auto &party : parties_) {
            if (number++ == own || party->indices.empty()) continue;
            closest.indices = party->indices.data();
            party->tree.findNeighbors(closest, query, nanoflann::SearchParams());
        }
        return closest.full() ? Neighbour{closest.index, std::sqrt(closest.squared)} : Neighbour{};
    }

    // Writes answers[i] for each point i. They ask in the order of their tree, which is kinder to the cache.
    void nearest_enemies(float radius, Neighbour *answers) const {
        std::uint8_t own = 0;
        for (const auto &party : parties_) {
            for (std::uint32_t point : party->tree.vAcc) {
                auto [x, y] = party->cloud.positions[point];
                answers[party->indices[point]] = nearest_enemy({x, y}, own, radius);
            }
            own++;
        }
    }

private:
    // The best of 8, 16, 32 and 64 for a tree that serves one tick.
    static constexpr std::size_t leaf_size = 16;

    struct Cloud {
        std::vector<std::array<float, 2>> positions;

        std::size_t kdtree_get_point_count() const {
            return positions.size();
        }
        float kdtree_get_pt(std::size_t index, std::size_t axis) const {
            return positions[index][axis];
        }
        template <class Box> bool kdtree_get_bbox(Box &) const {
            return false;
        }
    };

    struct Party {
        Cloud cloud;
        std::vector<std::uint32_t> indices;
        nanoflann::KDTreeSingleIndexAdaptor<nanoflann::L2_Simple_Adaptor<float, Cloud>, Cloud, 2> tree{
            2, cloud, nanoflann::KDTreeSingleIndexAdaptorParams(leaf_size)};
    };

    // A result set for one neighbour within a radius, in which ties go to the lowest index.
    struct Closest {
        float squared;
        std::uint32_t index = Neighbour::none;
        const std::uint32_t *indices = nullptr;

        // A little over, as nanoflann offers only what is strictly nearer and rounds its bounds either way.
        float worstDist() const {
            return squared * 1.00001f + std::numeric_limits<float>::min();
        }
        bool addPoint(float distance, std::uint32_t point) {
            if (distance < squared || (distance == squared && indices[point] < index)) {
                squared = distance;
                index = indices[point];
            }
            return true;
        }
        bool full() const {
            return index != Neighbour::none;
        }
    };

    std::vector<std::unique_ptr<Party>> parties_; // a tree refers to its cloud, so they must not move
};

} // namespace bench
