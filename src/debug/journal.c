#include "debug/journal.h"

// Each of them is held, and takes more memory than its pages do.
enum { MOST_JOURNAL_PROGRAMS = 32, MOST_JOURNAL_PAGES = 1 << 20 };

typedef struct JournalPage {
    Loaded *program; // held
    int64_t moment;
    uint32_t count;
    Fact facts[FACTS_PER_PAGE];
} JournalPage;

static const ploy_allocator *journal_allocator(const Journal *journal) {
    return &journal->world->host_allocator;
}

static JournalPage **page_slot(const Journal *journal, uint64_t number) {
    return &journal->pages[number % journal->most_pages];
}

static JournalPage *last_page(const Journal *journal) {
    return journal->end_page > journal->first_page ? *page_slot(journal, journal->end_page - 1) : NULL;
}

static int64_t last_moment_of(const JournalPage *page) {
    return page->moment + page->facts[page->count - 1].since;
}

// Pages

static JournalPage *take_oldest_page(Journal *journal) {
    JournalPage *page = *page_slot(journal, journal->first_page++);
    journal->known_from = last_moment_of(page) / 2 + 1;
    pl_program_let_go(journal->world, page->program);
    return page;
}

static void free_page(const Journal *journal, JournalPage *page) {
    pl_free(journal_allocator(journal), page, 1, sizeof *page);
}

static void make_way_for_program(Journal *journal) {
    const Loaded *later = journal->world->program;
    uint64_t kept = journal->end_page;
    for (uint32_t programs = 1; kept > journal->first_page; kept--) {
        const Loaded *program = (*page_slot(journal, kept - 1))->program;
        programs += program != later;
        if (programs > MOST_JOURNAL_PROGRAMS) break;
        later = program;
    }
    while (journal->first_page < kept) free_page(journal, take_oldest_page(journal));
}

// Without memory for another, the oldest will do. NULL if there is none.
static JournalPage *begin_page(Journal *journal, int64_t moment) {
    Loaded *program = journal->world->program;
    if (last_page(journal) && last_page(journal)->program != program) make_way_for_program(journal);
    bool is_full = journal->end_page - journal->first_page == journal->most_pages;
    JournalPage *page = is_full ? NULL : pl_resize(journal_allocator(journal), NULL, 0, sizeof *page);
    if (!page && last_page(journal)) page = take_oldest_page(journal);
    if (!page) return NULL;
    pl_program_hold(program);
    page->program = program;
    page->moment = moment;
    page->count = 0;
    return *page_slot(journal, journal->end_page++) = page;
}

bool pl_journal_open(Journal *journal, World *world, size_t bytes) {
    size_t pages = bytes / sizeof(JournalPage);
    journal->world = world;
    journal->most_pages = pages < 2 ? 2 : pages > MOST_JOURNAL_PAGES ? MOST_JOURNAL_PAGES : (uint32_t)pages;
    journal->first_page = journal->end_page = 1;
    journal->known_from = world->tick;
    journal->pages = pl_alloc(journal_allocator(journal), journal->most_pages, sizeof(JournalPage *));
    return journal->pages != NULL;
}

void pl_journal_close(Journal *journal) {
    pl_journal_clear(journal, 0);
    pl_free(journal_allocator(journal), journal->pages, journal->most_pages, sizeof(JournalPage *));
    for (size_t i = 0; i < MOST_SHARDS; i++)
        pl_free(journal_allocator(journal), journal->newest[i], SHARD_ROWS, sizeof(FactId));
}

// Writing

static uint32_t distance_back(FactId from, FactId to) {
    return to && to < from && from - to <= UINT32_MAX ? (uint32_t)(from - to) : 0;
}

FactId pl_journal_add(Journal *journal, int64_t moment, const Fact *fact, FactId because) {
    FactId **column = &journal->newest[pl_shard_index_of(fact->agent)];
    if (PL_UNLIKELY(!*column)) *column = pl_alloc(journal_allocator(journal), SHARD_ROWS, sizeof(FactId));
    JournalPage *page = last_page(journal);
    if (*column && (!page || page->count == FACTS_PER_PAGE || page->program != journal->world->program ||
                    moment - page->moment > UINT16_MAX))
        page = begin_page(journal, moment);
    if (PL_UNLIKELY(!page || !*column)) {
        pl_journal_clear(journal, moment);
        return 0;
    }
    FactId id = (journal->end_page - 1) * FACTS_PER_PAGE + page->count;
    FactId *newest = &(*column)[pl_row_of(fact->agent)];
    Fact *added = &page->facts[page->count++];
    *added = *fact;
    added->since = (uint16_t)(moment - page->moment);
    if (because) added->because = distance_back(id, because);
    added->previous = distance_back(id, *newest);
    return *newest = id;
}

void pl_journal_cut(Journal *journal, int64_t moment) {
    for (JournalPage *page; (page = last_page(journal)) != NULL && last_moment_of(page) > moment;) {
        const Fact *fact = &page->facts[--page->count];
        FactId id = (journal->end_page - 1) * FACTS_PER_PAGE + page->count;
        journal->newest[pl_shard_index_of(fact->agent)][pl_row_of(fact->agent)] =
            fact->previous ? id - fact->previous : 0;
        if (page->count) continue;
        pl_program_let_go(journal->world, page->program);
        free_page(journal, page);
        journal->end_page--;
    }
    if (journal->known_from > moment / 2) journal->known_from = moment / 2;
    for (uint32_t i = journal->world->shards.count; i < MOST_SHARDS && journal->types[i]; i++)
        journal->types[i] = 0;
}

// The numbers are not used again, so what `newest` has is out of reach.
void pl_journal_clear(Journal *journal, int64_t moment) {
    while (last_page(journal)) free_page(journal, take_oldest_page(journal));
    journal->known_from = (moment + 1) / 2;
    memset(journal->types, 0, sizeof journal->types);
}

// Types

static uint16_t type_of_shard(const Journal *journal, uint32_t index) {
    const Shards *shards = &journal->world->shards;
    const Shard *shard = index < shards->count ? shards->items[index] : NULL;
    return shard && (shard->living || !journal->types[index]) ? shard->type->entry.id : journal->types[index];
}

void pl_journal_note_types(Journal *journal) {
    for (uint32_t i = 0; i < journal->world->shards.count; i++) journal->types[i] = type_of_shard(journal, i);
}

const char *pl_journal_type_name(const Journal *journal, ploy_agent agent) {
    uint16_t type = type_of_shard(journal, pl_shard_index_of(agent));
    return type ? pl_type(journal->world, type)->entry.name : "";
}

// Reading

bool pl_journal_read(const Journal *journal, FactId id, Dated *dated) {
    uint64_t number = id / FACTS_PER_PAGE;
    if (number < journal->first_page || number >= journal->end_page) return false;
    const JournalPage *page = *page_slot(journal, number);
    if (id % FACTS_PER_PAGE >= page->count) return false;
    const Fact *fact = &page->facts[id % FACTS_PER_PAGE];
    *dated =
        (Dated){*fact, id, fact->because ? id - fact->because : 0, page->moment + fact->since, page->program};
    return true;
}

// The facts of a slot's later agents come first, and those of its earlier ones end the search.
static bool read_of_agent(const Journal *journal, FactId id, ploy_agent agent, Dated *dated) {
    while (pl_journal_read(journal, id, dated)) {
        if (ploy_same(dated->fact.agent, agent)) return true;
        bool is_earlier = dated->fact.agent.bits && dated->fact.agent.bits < agent.bits;
        if (is_earlier || !dated->fact.previous) break;
        id -= dated->fact.previous;
    }
    return false;
}

bool pl_journal_read_newest(const Journal *journal, ploy_agent agent, Dated *dated) {
    const FactId *column = journal->newest[pl_shard_index_of(agent)];
    return column && agent.bits && read_of_agent(journal, column[pl_row_of(agent)], agent, dated);
}

bool pl_journal_read_earlier(const Journal *journal, Dated *dated) {
    return dated->fact.previous &&
           read_of_agent(journal, dated->id - dated->fact.previous, dated->fact.agent, dated);
}
