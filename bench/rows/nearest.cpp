// The row `nearest`: each tick, index 100,000 moving points of two parties and find everyone's nearest enemy.
// It is raced as one call for all, and as single queries in the points' own order, which is random in space.
#include <ploy/base/maths.h>
#include <ploy/space/crowd.h>

#include <algorithm>
#include <bit>
#include <memory>
#include <random>
#include <stdexcept>

#include "harness.hpp"
#include "nearest_nanoflann.hpp"

namespace {

using bench::Neighbour;
using Positions = std::vector<ploy_vec2>;

constexpr int ticks = 4;
constexpr float density = 0.1f; // points per unit of area, when they are spread evenly
constexpr float radius = 9.77f; // holds 30 points at that density

// The standard fixes the engine's numbers, but not those of its distributions.
float between(std::mt19937 &random, float low, float high) {
    return low + (high - low) * static_cast<float>(random() >> 8) * 0x1p-24f;
}

ploy_vec2 place_uniformly(std::mt19937 &random, float side, std::uint8_t /*party*/) {
    return {between(random, 0, side), between(random, 0, side)};
}

// 32 bell-shaped melees of both parties, from a tight knot to a loose swarm.
ploy_vec2 place_in_clusters(std::mt19937 &random, float side, std::uint8_t /*party*/) {
    auto cluster = static_cast<float>(random() % 32);
    ploy_vec2 centre = ploy_vec2_scale(ploy_vec2_from_angle(cluster * 2.4f), side * ploy_sqrt(cluster / 128));
    float spread = side * (0.002f + 0.0006f * cluster);
    float out = spread * ploy_sqrt(-2 * ploy_log(1 - between(random, 0, 1)));
    return ploy_vec2_add(centre,
                         ploy_vec2_scale(ploy_vec2_from_angle(between(random, -PLOY_PI, PLOY_PI)), out));
}

// Two armies that touch along a winding line. The front ranks have an enemy within reach.
ploy_vec2 place_in_fronts(std::mt19937 &random, float side, std::uint8_t party) {
    float y = between(random, 0, side);
    float depth = between(random, 0, side * 0.05f);
    return {side * 0.02f * ploy_sin(y / side * 12) + (party ? depth : -depth), y};
}

struct Layout {
    const char *name;
    ploy_vec2 (*place)(std::mt19937 &random, float side, std::uint8_t party);
};

struct Scene {
    std::uint32_t count;
    std::vector<std::uint8_t> parties;
    std::vector<Positions> frames; // one for each tick of a block
};

Scene make_scene(const Layout &layout, std::uint32_t count) {
    std::mt19937 random(1);
    Scene scene{count, {}, {}};
    Positions positions;
    for (std::uint32_t i = 0; i < count; i++) {
        scene.parties.push_back(random() & 1);
        positions.push_back(
            layout.place(random, ploy_sqrt(static_cast<float>(count) / density), scene.parties[i]));
    }
    for (int tick = 0; tick < ticks; tick++) {
        for (ploy_vec2 &at : positions)
            at = ploy_vec2_add(at, {between(random, -0.3f, 0.3f), between(random, -0.3f, 0.3f)});
        scene.frames.push_back(positions);
    }
    return scene;
}

// What one answer adds to the checksum.
std::uint64_t weigh(std::uint32_t asker, Neighbour answer) {
    std::uint64_t bits = std::uint64_t{std::bit_cast<std::uint32_t>(answer.distance)} << 32 | answer.index;
    return bits * (2 * std::uint64_t{asker} + 1);
}

std::uint64_t weigh(std::uint32_t asker, const ploy_crowd_hit &hit) {
    return weigh(asker, Neighbour{static_cast<std::uint32_t>(hit.key) | (hit.found ? 0 : Neighbour::none),
                                  hit.distance});
}

// Tries every enemy, but for those whose y alone puts them well out of reach.
std::uint64_t brute_force(const Scene &scene, const Positions &positions) {
    struct Point {
        ploy_vec2 at;
        std::uint32_t index;
    };
    std::vector<Point> parties[2];
    for (std::uint32_t i = 0; i < scene.count; i++) parties[scene.parties[i]].push_back({positions[i], i});
    for (auto &party : parties)
        std::sort(party.begin(), party.end(), [](const Point &a, const Point &b) { return a.at.y < b.at.y; });

    std::uint64_t sum = 0;
    for (std::uint32_t i = 0; i < scene.count; i++) {
        const std::vector<Point> &enemies = parties[1 - scene.parties[i]];
        ploy_vec2 at = positions[i];
        auto enemy = std::partition_point(enemies.begin(), enemies.end(), [&](const Point &point) {
            return point.at.y < at.y - radius * 1.01f;
        });
        float least = radius * radius;
        std::uint32_t best = Neighbour::none;
        for (; enemy != enemies.end() && enemy->at.y < at.y + radius * 1.01f; ++enemy) {
            float squared = ploy_vec2_distance_squared(at, enemy->at);
            if (squared > least || (squared == least && enemy->index > best)) continue;
            least = squared;
            best = enemy->index;
        }
        sum += weigh(i, best == Neighbour::none ? Neighbour{} : Neighbour{best, std::sqrt(least)});
    }
    return sum;
}

class PloySide {
public:
    explicit PloySide(const Scene &scene) : scene_(scene), hits_(scene.count) {
        check(crowd_ ? PLOY_OK : PLOY_ERROR_MEMORY);
    }

    std::uint64_t tick(const Positions &positions, bool bulk) {
        ploy_crowd_points points = {.size = sizeof points,
                                    .count = scene_.count,
                                    .positions = positions.data(),
                                    .parties = scene_.parties.data()};
        ploy_crowd_clear(crowd_.get());
        check(ploy_crowd_add_many(crowd_.get(), &points, &error_));
        check(ploy_crowd_build(crowd_.get(), &error_));
        if (bulk)
            check(ploy_crowd_nearest_enemies(crowd_.get(), radius, nullptr, hits_.data(), scene_.count,
                                             &error_));
        std::uint64_t sum = 0;
        for (std::uint32_t i = 0; i < scene_.count; i++) {
            ploy_crowd_hit hit;
            if (!bulk)
                ploy_crowd_nearest(crowd_.get(), positions[i], radius, ~(1u << scene_.parties[i]), &hit);
            sum += weigh(i, bulk ? hits_[i] : hit);
        }
        return sum;
    }

private:
    void check(ploy_status status) const {
        if (status != PLOY_OK) throw std::runtime_error(error_.message);
    }

    const Scene &scene_;
    ploy_error error_{};
    std::unique_ptr<ploy_crowd, void (*)(ploy_crowd *)> crowd_{ploy_crowd_create(nullptr, &error_),
                                                               ploy_crowd_free};
    std::vector<ploy_crowd_hit> hits_;
};

class NanoflannSide {
public:
    explicit NanoflannSide(const Scene &scene) : scene_(scene), answers_(scene.count) {}

    std::uint64_t tick(const Positions &positions, bool bulk) {
        trees_.build(positions.data(), scene_.parties.data(), scene_.count);
        if (bulk) trees_.nearest_enemies(radius, answers_.data());
        std::uint64_t sum = 0;
        for (std::uint32_t i = 0; i < scene_.count; i++)
            sum +=
                weigh(i, bulk ? answers_[i] : trees_.nearest_enemy(positions[i], scene_.parties[i], radius));
        return sum;
    }

private:
    const Scene &scene_;
    bench::NanoflannNearest trees_;
    std::vector<Neighbour> answers_;
};

template <class Side>
bench::Contestant enter(const char *name, bench::Role role, const Scene &scene, bool bulk) {
    auto side = std::make_shared<Side>(scene);
    auto sum = std::make_shared<std::uint64_t>(0);
    side->tick(scene.frames.back(), bulk); // to have its memory
    auto block = [side, sum, &scene, bulk] {
        for (const Positions &positions : scene.frames) *sum += side->tick(positions, bulk);
    };
    return {name, role, block, [sum] { return *sum; }};
}

bench::Report run(const bench::Options &options) {
    bench::Report report;
    for (const Layout &layout : {Layout{"uniform", place_uniformly}, Layout{"clustered", place_in_clusters},
                                 Layout{"two fronts", place_in_fronts}}) {
        Scene scene = make_scene(layout, options.quick ? 2000 : 100000);
        std::uint64_t checksum = 0;
        for (const Positions &positions : scene.frames)
            checksum += brute_force(scene, positions) * bench::blocks;
        for (bool bulk : {true, false})
            report.cases.push_back(
                bench::race({.label = std::string(layout.name) + (bulk ? ", one call" : ", single queries"),
                             .unit = bench::milliseconds("tick"),
                             .work = ticks,
                             .checksum = checksum},
                            {enter<PloySide>("ploy", bench::Role::ploy, scene, bulk),
                             enter<NanoflannSide>("nanoflann", bench::Role::peer, scene, bulk)}));
    }
    return report;
}

const bench::Registration
    row({.name = "nearest",
         .about = "index 100,000 points and find everyone's nearest enemy, against nanoflann",
         .first = 2,
         .goal = 4,
         .run = run});

} // namespace
