// The rows `night`, `growth` and `threads`: whole ticks of Nightwatch.
//
// Each is run on two lands. On one there are more towns for more agents, so the density and the share that is
// fighting stay the same. On the other there is one town, as in the game: its wall grows only with the square
// root of the agents, so a smaller share of them is fighting.
#include <bit>
#include <thread>

#include "harness.hpp"
#include "nearest_nanoflann.hpp"
#include "night_battle.hpp"

namespace {

using bench::Battle;
using bench::Neighbour;

std::uint32_t many_agents(const bench::Options &options) {
    return options.quick ? 5000 : 100000;
}

std::string towns_in_words(std::uint32_t towns) {
    return towns == 1 ? "one town" : std::to_string(towns) + " towns";
}

std::uint64_t weigh(std::uint64_t asker, std::uint64_t enemy, float distance) {
    return (enemy + std::bit_cast<std::uint32_t>(distance)) * (2 * asker + 1);
}

// Everyone's nearest enemy, as the game's own index has it.
std::uint64_t ask_the_game(Battle &battle) {
    Night &night = battle.night();
    ploy_stock_index(night.stock, night.world, nullptr);
    bench::Fighters fighters = battle.fighters();
    float radius = battle.sense();
    std::uint32_t zombies = battle.game_party(false), town = battle.game_party(true);
    std::uint64_t sum = 0;
    for (std::size_t i = 0; i < fighters.ids.size(); i++) {
        ploy_crowd_hit hit;
        ploy_crowd_nearest(ploy_stock_crowd(night.stock), fighters.positions[i], radius,
                           PLOY_PARTY(fighters.parties[i] ? zombies : town), &hit);
        sum += weigh(fighters.ids[i], hit.key, hit.distance);
    }
    return sum;
}

// nanoflann does what it does in the row `nearest`, once for each tick of a block, on the positions that the
// game has just reached. It is given no walls, arrows or bonuses.
struct Search {
    void take_positions(const Battle &battle) {
        fighters = battle.fighters();
        answers.resize(fighters.ids.size());
    }

    void run_block(float radius) {
        for (int i = 0; i < Battle::ticks_per_block; i++) {
            trees.build(fighters.positions.data(), fighters.parties.data(), fighters.ids.size());
            trees.nearest_enemies(radius, answers.data());
        }
    }

    std::uint64_t checksum() const {
        std::uint64_t sum = 0;
        for (std::size_t i = 0; i < answers.size(); i++) {
            std::uint64_t enemy = answers[i].index == Neighbour::none ? 0 : fighters.ids[answers[i].index];
            sum += weigh(fighters.ids[i], enemy, answers[i].distance);
        }
        return sum;
    }

    bench::Fighters fighters;
    bench::NanoflannNearest trees;
    std::vector<Neighbour> answers;
};

bench::Report run_night(const bench::Options &options) {
    bench::Report report;
    std::uint32_t agents = many_agents(options);
    for (std::uint32_t towns : {bench::towns_for(agents), 1u}) {
        Battle battle(agents, towns);
        Search search;
        float radius = battle.sense();
        report.cases.push_back(bench::race(
            {.label = towns_in_words(towns),
             .unit = bench::milliseconds("tick"),
             .work = Battle::ticks_per_block},
            {{"ploy", bench::Role::ploy, [&] { battle.play_block(); }, [&] { return ask_the_game(battle); }},
             {"nanoflann", bench::Role::peer, [&] { search.run_block(radius); },
              [&] { return search.checksum(); }, [&] { search.take_positions(battle); }}}));
        report.notes.push_back(towns_in_words(towns) + ": " + battle.describe());
    }
    return report;
}

// Nights of two sizes have no checksum in common, but neither may have gone wrong.
bench::Contestant enter(Battle &battle, std::uint32_t agents, bench::Role role) {
    ploy_world *world = battle.night().world;
    return {bench::with_commas(agents), role, [&battle] { battle.play_block(); },
            [world] {
                return ploy_trace_count(world, PLOY_TRACE_ERROR) + ploy_trace_count(world, PLOY_TRACE_LIMIT);
            }};
}

bench::Report run_growth(const bench::Options &options) {
    bench::Report report;
    std::uint32_t many = many_agents(options), few = many / 10;
    for (bool one_town : {false, true}) {
        Battle large(many, one_town ? 1 : bench::towns_for(many));
        Battle small(few, one_town ? 1 : bench::towns_for(few));
        std::string label = one_town ? "one town" : "more towns";
        bench::Case result =
            bench::race({.label = label,
                         .unit = bench::nanoseconds("agent and tick"),
                         .work = Battle::ticks_per_block,
                         .checksum = 0},
                        {enter(large, many, bench::Role::ploy), enter(small, few, bench::Role::peer)});
        result.figures[0].value /= large.living();
        result.figures[1].value /= small.living();
        report.cases.push_back(result);
        report.notes.push_back(label + ": " + large.describe() + "; against " + small.describe());
    }
    return report;
}

// The same night is played twice, and must come to the same hash.
bench::Report run_threads(const bench::Options &options) {
    if (std::thread::hardware_concurrency() == 1 && !options.quick)
        return {.skipped = "this machine runs one thread at a time"};
    auto playing = [](const char *name, bench::Role role, Battle &battle) -> bench::Contestant {
        return {name, role, [&battle] { battle.play_block(); },
                [&battle] { return night_hash(&battle.night()); }};
    };
    bench::Report report;
    std::uint32_t agents = many_agents(options);
    for (std::uint32_t towns : {bench::towns_for(agents), 1u}) {
        Battle one(agents, towns, 1), two(agents, towns, 2);
        report.cases.push_back(bench::race(
            {.label = towns_in_words(towns),
             .unit = bench::milliseconds("tick"),
             .work = Battle::ticks_per_block},
            {playing("2 threads", bench::Role::ploy, two), playing("1 thread", bench::Role::peer, one)}));
        report.notes.push_back(towns_in_words(towns) + ": " + two.describe());
    }
    return report;
}

const bench::Registration
    night_row({.name = "night",
               .about = "a whole tick of 100,000 agents, against nanoflann's search alone",
               .first = 1,
               .goal = 2.5,
               .run = run_night});

const bench::Registration
    growth_row({.name = "growth",
                .about = "the time per agent of a night of 100,000, against one of 10,000",
                .first = 0.5,
                .goal = 0.8,
                .run = run_growth});

const bench::Registration threads_row({.name = "threads",
                                       .about = "a whole tick of 100,000 agents on two threads, against one",
                                       .first = 1.3,
                                       .goal = 1.7,
                                       .run = run_threads});

} // namespace
