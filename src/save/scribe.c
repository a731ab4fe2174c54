#include "save/scribe.h"

#include "save/saver.h"
#include "save/script_parts.h"

static void open_piece(Scribe *s) {
    if (s->calls.contents) return;
    pl_writer_begin(&s->w, PL_RECORDING_MAGIC);
    s->calls = pl_put_list(&s->w, "calls");
    s->calls.contents += !s->calls.contents; // memory is short, which shows at its end
}

void pl_scribe_end_calls(Scribe *s) {
    open_piece(s);
    pl_put_end(&s->w, s->calls);
    s->calls.contents = 0;
}

static Opening open_call(Scribe *s, const char *call) {
    open_piece(s);
    s->last_call = s->w.bytes.count;
    Opening record = pl_put_record(&s->w, NULL);
    pl_put_name(&s->w, "call", call);
    return record;
}

// What the host can change unseen

static void note_writes(Scribe *s) {
    World *world = s->world;
    for (uint32_t i = 0; i < s->written.count; i++) {
        Actor actor = pl_actor_of(world, s->written.items[i]);
        if (!actor.shard) continue; // a restore has failed
        Opening call = open_call(s, "write");
        pl_put_agent(&s->w, "target", pl_id(&actor));
        pl_save_fields(world, &s->w, "fields", actor.shard->type, pl_fields(&actor));
        pl_put_end(&s->w, call);
    }
    s->written.count = 0;
    if (s->host_draws == world->host_draws && s->max_deliveries == world->def.max_deliveries) return;
    Opening call = open_call(s, "world");
    pl_put_number(&s->w, "draws", s->host_draws = world->host_draws);
    pl_put_number(&s->w, "max_deliveries", s->max_deliveries = world->def.max_deliveries);
    pl_put_end(&s->w, call);
}

// Returns whether the keeper's hash has changed. They are looked at in order.
static bool rehash_keeper(Scribe *s, uint32_t index) {
    uint64_t hash;
    bool is_new = index == s->keeper_hashes.count;
    if (index > s->keeper_hashes.count || !s->hash_keeper(s->world, &s->world->keepers.items[index], &hash) ||
        !PL_RESERVE(s->w.allocator, s->keeper_hashes, index + 1)) {
        s->is_starved = true;
        return false;
    }
    bool has_changed = is_new || hash != s->keeper_hashes.items[index];
    s->keeper_hashes.count += is_new;
    s->keeper_hashes.items[index] = hash;
    return has_changed;
}

void pl_scribe_catch_up(Scribe *s) {
    note_writes(s);
    for (uint32_t i = 0; i < s->world->keepers.count; i++) {
        if (!rehash_keeper(s, i)) continue;
        Opening call = open_call(s, "keeper"), keepers = pl_put_record(&s->w, "keepers");
        pl_save_keeper(s->world, &s->w, &s->world->keepers.items[i]);
        pl_put_end(&s->w, keepers);
        pl_put_end(&s->w, call);
    }
}

void pl_scribe_take_as_known(Scribe *s) {
    s->written.count = 0;
    s->host_draws = s->world->host_draws;
    s->max_deliveries = s->world->def.max_deliveries;
    for (uint32_t i = 0; i < s->world->keepers.count; i++) rehash_keeper(s, i);
}

// Deeds

static void note_call(Scribe *s, Deed deed, const void *detail) {
    static const char *const calls[] = {[DEED_EVENT] = "event",
                                        [DEED_HOST_VALUE] = "host_value",
                                        [DEED_ANNOUNCE] = "announce",
                                        [DEED_TUNE] = "tune",
                                        [DEED_RELOAD] = "reload"};
    World *world = s->world;
    Writer *w = &s->w;
    // The others run no callback that could see a write, and the host's pointers to fields outlast them.
    if (deed == DEED_EFFECT || deed == DEED_EVENT) note_writes(s);
    Opening call = open_call(s, calls[deed]);
    if (deed == DEED_POST) pl_put_number(w, "tick", world->posting_tick);
    if (deed == DEED_EFFECT || deed == DEED_POST) pl_save_effect(world, w, detail);
    if (deed == DEED_EVENT) pl_save_message(world, w, detail);
    if (deed == DEED_TUNE) pl_script_parts(world)->save_constants(world, w, "constants");
    if (deed == DEED_RELOAD) pl_script_parts(world)->save_program(world, w, "scripts");
    if (deed == DEED_HOST_VALUE) {
        ploy_agent agent = *(const ploy_agent *)detail;
        pl_put_agent(w, "target", agent);
        pl_put_value(w, "host_value", PLOY_KIND_UINT64, &(uint64_t){ploy_host_value(&world->host, agent)});
    }
    pl_put_end(w, call);
}

static void note_write(Scribe *s, ploy_agent agent) {
    if (s->written.count && ploy_same(s->written.items[s->written.count - 1], agent)) return;
    if (PL_RESERVE(s->w.allocator, s->written, s->written.count + 1))
        s->written.items[s->written.count++] = agent;
    else
        s->is_starved = true;
}

void pl_scribe_note(Scribe *s, Deed deed, const void *detail) {
    if (deed == DEED_WRITE)
        note_write(s, *(const ploy_agent *)detail);
    else if (deed == DEED_VOID)
        s->w.bytes.count = s->last_call;
    else
        note_call(s, deed, detail);
}

void pl_scribe_free(Scribe *s) {
    PL_ARRAY_FREE(s->w.allocator, s->written);
    PL_ARRAY_FREE(s->w.allocator, s->keeper_hashes);
    pl_writer_free(&s->w);
}
