// Telling the player what has happened: for a while on the screen, and with --journal on stdout.
#include <ctype.h>
#include <inttypes.h>
#include <stdarg.h>
#include <string.h>

#include "app/complaints.h"
#include "window/shell.h"

// A notice stays for the first, and for the second for each of its letters; it fades over the third.
#define LEAST_SECONDS 2.0
#define LETTER_SECONDS 0.05
#define FADING_SECONDS 0.4

#define BETWEEN_ALARMS 15.0 // seconds

void journal(const Shell *shell, const char *format, ...) {
    if (!shell->options->journal) return;
    va_list arguments;
    va_start(arguments, format);
    printf("tick %" PRId64 ": ", shell->night ? ploy_now(shell->night->world) : 0);
    vprintf(format, arguments);
    va_end(arguments);
    putchar('\n');
    fflush(stdout);
}

void notify(Shell *shell, Colour colour, const char *format, ...) {
    Notice notice = {.colour = colour}, *notices = shell->notices;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(notice.text, sizeof notice.text, format, arguments);
    va_end(arguments);
    notice.until = shell->now + LEAST_SECONDS + LETTER_SECONDS * (double)strlen(notice.text);
    journal(shell, "%s", notice.text);

    if (strcmp(notices[0].text, notice.text) != 0)
        memmove(&notices[1], &notices[0], (MOST_NOTICES - 1) * sizeof notice);
    notices[0] = notice;
    shell->is_stale = true;
}

void notify_of_complaint(Shell *shell) {
    const char *text = last_complaint();
    bool is_sentence = strncmp(text, "cannot ", 7) == 0; // and does not begin with a path
    notify(shell, INK_BAD, "%c%s", is_sentence ? toupper(*text) : *text, *text ? text + 1 : "");
}

void announce_news(Shell *shell, const Standing *before) {
    Standing now = game_standing(shell->night);
    if (!now.is_game || shell->night->state.outcome != NIGHT_UNDECIDED) return;
    if (before->is_day && !now.is_day) {
        notify(shell, INK_COOL, "Night %u falls, and %s of the dead rise.", now.night,
               grouped(now.horde).text);
    } else if (now.is_day && !before->is_day) {
        notify(shell, INK_GOLD, "Dawn. The town has held for %u of %u nights.", now.nights_stood, now.nights);
    } else if (now.hall < before->hall && shell->now >= shell->next_alarm) {
        shell->next_alarm = shell->now + BETWEEN_ALARMS;
        notify(shell, INK_BAD, "The hall is under attack! H takes you there.");
    }
}

void draw_notices(Shell *shell, Box room) {
    Canvas *canvas = shell->canvas;
    for (const Notice *notice = shell->notices; notice < shell->notices + MOST_NOTICES; notice++) {
        if (notice->until <= shell->now) continue;
        float opacity = (float)((notice->until - shell->now) / FADING_SECONDS);
        float width = SDL_min(text_width(canvas, FONT_BODY, notice->text) + 2, SDL_min(room.w, 620) - 24);
        Point at = {room.x + (room.w - width) / 2, room.y + 6};
        float height = draw_paragraph(canvas, FONT_BODY, at, width, (Colour){0}, notice->text);
        draw_rounded(canvas, (Box){at.x - 12, room.y, width + 24, height + 12}, 6, faded(PANEL, opacity));
        draw_paragraph(canvas, FONT_BODY, at, width, faded(notice->colour, opacity), notice->text);
        room.y += height + 16;
    }
}
