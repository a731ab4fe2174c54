// A diagnostic as people read it:
//
//     guard.ploy:3:9: error: there is no `&&` in Ploy [foreign-syntax]
//         3 | if near && armed {
//           |         ^~
//           hint: write `and`
#include <string.h>

#include "base/text.h"
#include "lang/diagnostics.h"

// In bytes. A line that is longer than the first two together is clipped around the place.
enum { SHOWN_BEFORE_PLACE = 60, SHOWN_FROM_PLACE = 100, LONGEST_SOURCE_LINE = 1000 };

// Whether a terminal might obey it, hide it, or let it reorder the line.
static bool is_unsafe_to_show(uint32_t point) {
    return point < ' ' || (point >= 0x7F && point <= 0x9F) || point == 0xAD || point == 0x61C ||
           (point >= 0x200B && point <= 0x200F) || (point >= 0x2028 && point <= 0x202E) ||
           (point >= 0x2060 && point <= 0x2069) || point == 0xFEFF || point == NO_CHARACTER;
}

// The cells that terminals commonly give it: none for accents, and two for East Asian scripts and emoji.
static uint32_t cells_of_character(uint32_t point) {
    static const uint32_t ranges[][3] = {{0x0300, 0x036F, 0}, {0x1100, 0x115F, 2},   {0x2E80, 0xA4CF, 2},
                                         {0xAC00, 0xD7A3, 2}, {0xF900, 0xFAFF, 2},   {0xFE00, 0xFE0F, 0},
                                         {0xFF00, 0xFF60, 2}, {0x1F300, 0x1FAFF, 2}, {0x20000, 0x3FFFF, 2}};
    for (size_t i = 0; i < PL_COUNT(ranges); i++)
        if (point >= ranges[i][0] && point <= ranges[i][1]) return ranges[i][2];
    return 1;
}

// Adds some of the user's text in a form that is safe to print. Returns how many cells that takes.
static uint32_t show_safely(Text *out, const char *text, size_t length) {
    uint32_t cells = 0;
    for (size_t at = 0; at < length;) {
        Character character = pl_character_at(text + at);
        size_t before = out->length;
        if (!is_unsafe_to_show(character.point)) {
            pl_text_add(out, "%.*s", (int)character.length, text + at);
            cells += cells_of_character(character.point);
        } else {
            if (character.point == '\t')
                pl_text_add(out, "    ");
            else if (character.point == NO_CHARACTER)
                pl_text_add(out, "<%02X>", (uint8_t)text[at]);
            else
                pl_text_add(out, "<U+%04X>", (unsigned)character.point);
            cells += (uint32_t)(out->length - before);
        }
        at += character.length;
    }
    return cells;
}

static void show_whole(Text *out, const char *text) {
    show_safely(out, text, strlen(text));
}

// A line's bytes, without its end.
static Span span_of_line(const SourceFile *file, uint32_t line) {
    Span span = {file->line_starts.items[line - 1], file->length};
    if (line < file->line_starts.count) span.end = file->line_starts.items[line];
    while (span.end > span.start && pl_is_line_end(file->text[span.end - 1])) span.end--;
    return span;
}

static uint32_t start_of_character(const SourceFile *file, uint32_t offset) {
    for (int i = 0; i < 3 && offset && pl_continues_character(file->text[offset]); i++) offset--;
    return offset;
}

static uint32_t offset_within(uint32_t offset, Span span) {
    return offset < span.start ? span.start : offset > span.end ? span.end : offset;
}

static void show_excerpt(Text *out, const SourceFile *file, uint32_t line, Span place) {
    Span whole = span_of_line(file, line), shown = whole;
    uint32_t start = offset_within(place.start, whole);
    if (whole.end - whole.start > SHOWN_BEFORE_PLACE + SHOWN_FROM_PLACE) {
        if (start - whole.start > SHOWN_BEFORE_PLACE)
            shown.start = start_of_character(file, start - SHOWN_BEFORE_PLACE);
        if (whole.end - start > SHOWN_FROM_PLACE)
            shown.end = start_of_character(file, start + SHOWN_FROM_PLACE);
    }
    uint32_t end = offset_within(place.end, (Span){start, shown.end});

    size_t line_start = out->length;
    pl_text_add(out, "%5u", (unsigned)line);
    int margin = (int)(out->length - line_start);
    pl_text_add(out, " | ");
    uint32_t before = shown.start > whole.start ? show_safely(out, "...", 3) : 0;
    before += show_safely(out, file->text + shown.start, start - shown.start);
    uint32_t marked = show_safely(out, file->text + start, end - start);
    show_safely(out, file->text + end, shown.end - end);
    pl_text_add(out, "%s\n%*s | %*s^", shown.end < whole.end ? "..." : "", margin, "", (int)before, "");
    for (uint32_t i = 1; i < marked; i++) pl_text_add(out, "~");
    pl_text_add(out, "\n");
}

static void show_place(Text *out, ploy_place place) {
    show_whole(out, place.file);
    if (place.line) pl_text_add(out, ":%u:%u", (unsigned)place.line, (unsigned)place.column);
    if (place.line || *place.file) pl_text_add(out, ": ");
}

static void show_diagnostic(Text *out, const Diagnostic *diagnostic, const ploy_diagnostic *published) {
    show_place(out, published->place);
    pl_text_add(out, "%s: ", published->severity == PLOY_SEVERITY_ERROR ? "error" : "warning");
    show_whole(out, published->message);
    pl_text_add(out, " [%s]\n", published->code);
    if (published->place.line && !diagnostic->file->is_unreadable)
        show_excerpt(out, diagnostic->file, published->place.line, diagnostic->span);
    if (*published->hint) {
        pl_text_add(out, "      hint: ");
        show_whole(out, published->hint);
        pl_text_add(out, "\n");
    }
    if (published->other.line) {
        show_place(out, published->other);
        pl_text_add(out, "note: see also\n");
        show_excerpt(out, diagnostic->other_file, published->other.line, diagnostic->other_span);
    }
}

static const char *safe_copy_of(Arena *arena, const char *text) {
    if (!text) return "";
    Text measured = pl_text(NULL, 0);
    show_whole(&measured, text);
    char *bytes = pl_arena_take(arena, measured.length + 1, 1);
    if (!bytes) return "";
    Text out = pl_text(bytes, measured.length + 1);
    show_whole(&out, text);
    return bytes;
}

ploy_diagnostic pl_diagnostic_publish(Arena *arena, const Diagnostic *diagnostic) {
    const SourceFile *file = diagnostic->file;
    ploy_diagnostic published = {
        .severity = pl_problem_severity(diagnostic->problem),
        .code = pl_problem_code(diagnostic->problem),
        .message = safe_copy_of(arena, diagnostic->message),
        .hint = safe_copy_of(arena, diagnostic->hint),
        .place = pl_file_place(file, diagnostic->span),
        .source_line = "",
        .other = pl_file_place(diagnostic->other_file, diagnostic->other_span),
        .text = "",
    };
    if (published.place.line && !file->is_unreadable) {
        Span line = span_of_line(file, published.place.line);
        if (line.end - line.start > LONGEST_SOURCE_LINE)
            line.end = start_of_character(file, line.start + LONGEST_SOURCE_LINE);
        published.source_line = pl_arena_text(arena, file->text + line.start, line.end - line.start);
    }

    Text measured = pl_text(NULL, 0);
    show_diagnostic(&measured, diagnostic, &published);
    char *bytes = pl_arena_take(arena, measured.length + 1, 1);
    if (!bytes) return published;
    Text out = pl_text(bytes, measured.length + 1);
    show_diagnostic(&out, diagnostic, &published);
    published.text = bytes;
    return published;
}
