// EnTT's signals. They promise less than the others: neither side knows when the other has died, so its
// users must disconnect in time themselves. Even its scoped connection dangles if the sender dies first.
#include <entt/signal/sigh.hpp>

#include "events_peer.hpp"
#include "peers.h"

namespace {

struct Entt {
    using Sender = entt::sigh<void(uint32_t)>;

    struct Listener {
        uint32_t sum = 0;
        entt::connection connection;

        void hear(uint32_t payload) {
            sum += payload;
        }
        void connect(Sender &sender) {
            connection = entt::sink<Sender>(sender).connect<&Listener::hear>(*this);
        }
        void disconnect() {
            connection.release();
        }
    };

    static void raise(Sender &sender, uint32_t payload) {
        sender.publish(payload);
    }
};

} // namespace

bench_entry bench_entt(bench_events workload) {
    return bench::events_entry<Entt>("EnTT", workload);
}
