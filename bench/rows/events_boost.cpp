// Boost.Signals2, without its mutex, as suits one thread. A scoped connection ends with either side.
#include <boost/signals2/dummy_mutex.hpp>
#include <boost/signals2/signal_type.hpp>

#include "events_peer.hpp"
#include "peers.h"

namespace {

namespace signals = boost::signals2;

struct Boost {
    using Sender =
        signals::signal_type<void(uint32_t), signals::keywords::mutex_type<signals::dummy_mutex>>::type;

    struct Listener {
        uint32_t sum = 0;
        signals::scoped_connection connection;

        void connect(Sender &sender) {
            connection = sender.connect([this](uint32_t payload) { sum += payload; });
        }
        void disconnect() const {
            connection.disconnect();
        }
    };

    static void raise(Sender &sender, uint32_t payload) {
        sender(payload);
    }
};

} // namespace

bench_entry bench_boost(bench_events workload) {
    return bench::events_entry<Boost>("Boost.Signals2", workload);
}
