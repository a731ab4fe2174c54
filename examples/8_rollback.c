// Two peers play one game, and each gets the other's keys three ticks late. It guesses that the last key is
// still held. When that proves wrong it goes back to a snapshot and plays those ticks again, in silence.
#include <ploy/ploy.h>
#include <stdio.h>

enum { TICKS = 12, LAG = 3, BELL = 3 };

// What each player holds down in ticks 1 to 12.
static const char *const keys[2] = {" >>>>>..<<<..", " <<<<>>>>>>.."};

// The game: a runner rings the bell when he steps on it.
typedef struct {
    int32_t x, key;
} Runner;

PLOY_TYPE(Runner, PLOY_MEMBERS(PLOY_FIELD(Runner, x), PLOY_FIELD(Runner, key)));
PLOY_BARE_EVENT(Rang);

static ploy_step obey(ploy_frame *frame, void *state) {
    (void)state;
    Runner *me = PLOY_SELF(frame, Runner);
    int32_t step = (me->key == '>') - (me->key == '<');
    me->x += step;
    if (step && me->x == BELL) ploy_command(frame, &Rang_event, NULL);
    return PLOY_CONTINUE;
}

PLOY_BARE_STRATEGY(Obey, .update = obey);

typedef struct {
    const char *name;
    int player;
    ploy_world *world;
    ploy_agent runners[2];
    int rings;                      // state outside the world, which a keeper puts in the snapshots
    int heard;                      // the other's keys have come up to this tick
    ploy_snapshot *before[LAG + 1]; // each of the last ticks, in a ring
} Peer;

// A ring that only a replay brings to light is counted, but comes too late to be heard.
static void on_rang(ploy_frame *frame, void *user, const void *payload) {
    (void)payload;
    Peer *peer = user;
    peer->rings++;
    if (!ploy_resimulating(frame)) printf("%s: ding, in tick %d\n", peer->name, (int)ploy_now(frame));
}

static void join(Peer *peer) {
    ploy_world *world = peer->world =
        ploy_world_create(PLOY_DEF(ploy_world_def, .log = ploy_log_to_file), NULL);
    PLOY_REGISTER(world, &Runner_type, &Obey_strategy, &Rang_event);
    ploy_listen(world, &Rang_event, PLOY_ANYONE, on_rang, peer);
    ploy_keeper_register(world, PLOY_DEF(ploy_keeper_def, .name = "rings", .user = &peer->rings,
                                         .byte_count = sizeof peer->rings));
    for (int i = 0; i < 2; i++)
        peer->runners[i] = PLOY_SPAWN_DOING(world, Runner, PLOY_JUST(Obey), .x = 7 * i);
    for (int i = 0; i <= LAG; i++) peer->before[i] = ploy_snapshot_create(world);
}

static void play_until(Peer *peer, int last) {
    for (int tick = (int)ploy_now(peer->world) + 1; tick <= last; tick++) {
        ploy_snapshot_take(peer->world, peer->before[tick % (LAG + 1)]);
        for (int player = 0; player < 2; player++) {
            bool known = player == peer->player || tick <= peer->heard;
            PLOY_WRITE(peer->world, peer->runners[player], Runner)->key =
                (uint8_t)keys[player][known ? tick : peer->heard];
        }
        ploy_world_tick(peer->world, 1.0 / 60);
    }
}

// The other's key for one more tick comes in.
static void receive(Peer *peer) {
    const char *theirs = keys[!peer->player];
    int tick = ++peer->heard, now = (int)ploy_now(peer->world);
    if (theirs[tick] == theirs[tick - 1]) return; // as it guessed
    printf("%s: guessed wrong, and plays ticks %d to %d again\n", peer->name, tick, now);
    ploy_snapshot_restore(peer->world, peer->before[tick % (LAG + 1)]);
    play_until(peer, now);
}

int main(void) {
    Peer peers[2] = {{.name = "left", .player = 0}, {.name = "right", .player = 1}};
    for (int i = 0; i < 2; i++) join(&peers[i]);

    for (int tick = 1; tick <= TICKS + LAG; tick++) {
        for (int i = 0; i < 2; i++) {
            if (tick <= TICKS) play_until(&peers[i], tick);
            if (tick > LAG) receive(&peers[i]);
        }
    }

    bool agree = ploy_world_hash(peers[0].world) == ploy_world_hash(peers[1].world);
    printf("they count %d and %d rings, and their hashes %s\n", peers[0].rings, peers[1].rings,
           agree ? "agree" : "differ");
    for (int i = 0; i < 2; i++) ploy_world_free(peers[i].world);
}
