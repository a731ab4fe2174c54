// libsigc++. A trackable listener's connections end with it, or with the signal.
#include <sigc++/sigc++.h>

#include "events_peer.hpp"
#include "peers.h"

namespace {

struct Sigc {
    using Sender = sigc::signal<void(uint32_t)>;

    struct Listener : sigc::trackable {
        uint32_t sum = 0;
        sigc::connection connection;

        void hear(uint32_t payload) {
            sum += payload;
        }
        void connect(Sender &sender) {
            connection = sender.connect(sigc::mem_fun(*this, &Listener::hear));
        }
        void disconnect() {
            connection.disconnect();
        }
    };

    static void raise(Sender &sender, uint32_t payload) {
        sender.emit(payload);
    }
};

} // namespace

bench_entry bench_sigc(bench_events workload) {
    return bench::events_entry<Sigc>("libsigc++", workload);
}
