// The list of agents, a page at a time.
#include "debug/positions.h"

enum { MOST_AGENTS_A_PAGE = 1000, ROSTER_NAME_SIZE = PLOY_MAX_NAME + 24 };

typedef struct Search {
    char text[ROSTER_NAME_SIZE]; // in lower case
    bool only_unplaced;
    KeyedArray found;
} Search;

static size_t copy_in_lower_case(char *to, const char *from) {
    size_t length = 0;
    for (; from[length]; length++)
        to[length] =
            (char)(from[length] >= 'A' && from[length] <= 'Z' ? from[length] - 'A' + 'a' : from[length]);
    to[length] = '\0';
    return length;
}

// snprintf would take most of a search's time.
static void put_digits(char *to, uint64_t number) {
    size_t count = 1;
    for (uint64_t rest = number; rest >= 10; rest /= 10) count++;
    for (to[count] = '\0'; count; number /= 10) to[--count] = (char)('0' + number % 10);
}

// There is room for all.
static void search_shard(const Debugger *d, Search *search, const Shard *shard) {
    char name[ROSTER_NAME_SIZE];
    size_t length = copy_in_lower_case(name, shard->type->entry.name);
    memcpy(name + length++, "#", 2);
    bool all_match = strstr(name, search->text) != NULL;
    Locator locator = pl_locator(d, shard);
    for (uint32_t row = 0; row < shard->used; row++) {
        ploy_agent agent = shard->ids[row];
        ploy_vec2 position;
        if (!agent.bits || (search->only_unplaced && pl_locate(&locator, row, &position))) continue;
        if (!all_match) put_digits(name + length, ploy_agent_number(agent));
        if (all_match || strstr(name, search->text))
            search->found.items[search->found.count++] = (Keyed){agent.bits};
    }
}

static void write_roster_page(Question *q, const KeyedArray *found, int64_t skip, int64_t most) {
    pl_json_integer(q->out, "total", found->count);
    pl_json_array(q->out, "agents");
    for (int64_t i = skip; i < found->count && i - skip < most && i - skip < MOST_AGENTS_A_PAGE; i++) {
        ploy_agent agent = {found->items[i].key};
        const Entry *doing = pl_doing(q->world, agent);
        char name[ROSTER_NAME_SIZE];
        ploy_agent_name(&q->world->host, agent, name, sizeof name);
        pl_json_object(q->out, NULL);
        pl_answer_id(q->out, "id", agent);
        pl_json_string(q->out, "name", name);
        pl_json_string(q->out, "doing", doing ? doing->name : "");
        pl_json_end_object(q->out);
    }
    pl_json_end_array(q->out);
}

void pl_on_agents(Debugger *d, Question *q) {
    const World *world = q->world;
    const ploy_allocator *allocator = pl_debugger_allocator(d);
    const char *text = pl_is_given(q->takes, "search") ? pl_given_text(q, q->takes, "search") : "";
    Search search = {.only_unplaced =
                         pl_is_given(q->takes, "onlyUnplaced") && pl_given_bool(q, q->takes, "onlyUnplaced")};
    int64_t skip = pl_given_integer(q, q->takes, "skip", 0, PL_JSON_MOST_INTEGER);
    int64_t most = pl_given_integer(q, q->takes, "most", 0, PL_JSON_MOST_INTEGER);
    if (q->refusal) return;

    KeyedArray spare = {0};
    bool has_room = PL_RESERVE(allocator, search.found, world->living + 1) && search.found.items;
    if (has_room && strlen(text) < sizeof search.text) { // a longer one is part of no name
        copy_in_lower_case(search.text, text);
        for (uint32_t i = 0; i < world->shards.count; i++) search_shard(d, &search, world->shards.items[i]);
    }
    if (has_room && pl_sort_keyed(allocator, &search.found, &spare, SLOT_BITS))
        write_roster_page(q, &search.found, skip, most);
    else
        pl_refuse_for_memory(q);
    PL_ARRAY_FREE(allocator, search.found);
    PL_ARRAY_FREE(allocator, spare);
}
