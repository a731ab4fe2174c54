// The canvas, on SDL's software renderer.
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "view/canvas.h"

static const Colour white = {255, 255, 255, 255}, black = {0, 0, 0, 255};
static SDL_Surface *surface;
static SDL_Renderer *renderer;
static Canvas *canvas;

static void open_canvas(int width, int height) {
    surface = SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, SDL_PIXELFORMAT_ARGB8888);
    renderer = SDL_CreateSoftwareRenderer(surface);
    canvas = canvas_create(renderer, NULL, NULL);
    assert_non_null(canvas);
    canvas_begin(canvas, black);
}

static int close_canvas(void **state) {
    (void)state;
    canvas_free(canvas);
    SDL_DestroyRenderer(renderer);
    SDL_FreeSurface(surface);
    return 0;
}

// How many pixels' worth of white there is from a column on. It begins a new picture.
static float ink_from(int column) {
    canvas_end(canvas);
    SDL_RenderFlush(renderer);
    float sum = 0;
    for (int y = 0; y < surface->h; y++) {
        const uint32_t *row = (const uint32_t *)surface->pixels + (size_t)y * (size_t)surface->w;
        for (int x = column; x < surface->w; x++) sum += (float)(row[x] & 0xFF) / 255;
    }
    canvas_begin(canvas, black);
    return sum;
}

static void shapes_cover_their_areas(void **state) {
    (void)state;
    open_canvas(LEAST_WIDTH, LEAST_HEIGHT);
    draw_box(canvas, (Box){10, 10, 30, 20}, white);
    assert_float_equal(ink_from(0), 600, 0.01);
    draw_outline(canvas, (Box){10, 10, 30, 20}, 2, white);
    assert_float_equal(ink_from(0), 600 - 26 * 16, 0.01);
    draw_disc(canvas, (Point){100, 100}, 20, white);
    assert_float_equal(ink_from(0), 3.1416F * 400, 10);
    draw_rounded(canvas, (Box){10, 10, 100, 50}, 10, white);
    assert_float_equal(ink_from(0), 5000 - 400 + 3.1416F * 100, 10);
    draw_ring(canvas, (Point){200, 200}, 100, 4, white);
    assert_float_equal(ink_from(0), 2 * 3.1416F * 100 * 4, 250);
    canvas_clip(canvas, &(Box){0, 0, 20, 20});
    draw_box(canvas, (Box){10, 10, 30, 20}, white);
    assert_float_equal(ink_from(0), 100, 0.01);
}

static void shapes_far_away_or_of_no_number_draw_nothing(void **state) {
    (void)state;
    open_canvas(LEAST_WIDTH, LEAST_HEIGHT);
    const float places[] = {-1e30F, 1e9F, NAN, INFINITY};
    for (size_t i = 0; i < SDL_arraysize(places); i++) {
        Point far = {places[i], places[i]};
        draw_line(canvas, far, (Point){far.x + 100, far.y}, 2, white);
        draw_ring(canvas, far, 10, 2, white);
        draw_disc(canvas, far, 10, white);
    }
    assert_float_equal(ink_from(0), 0, 0);
}

static void any_window_has_room_for_the_least_layout(void **state) {
    const int sizes[][2] = {{480, 300}, {960, 600}, {1280, 800}, {1920, 1080}, {1000, 2000}};
    for (size_t i = 0; i < SDL_arraysize(sizes); i++) {
        if (i) close_canvas(state);
        open_canvas(sizes[i][0], sizes[i][1]);
        assert_true(canvas_box(canvas).w >= LEAST_WIDTH && canvas_box(canvas).h >= LEAST_HEIGHT);
        assert_float_equal(canvas_box(canvas).w * canvas_scale(canvas), sizes[i][0], 0.01);
    }
}

static void text_of_any_bytes_stays_within_its_width(void **state) {
    (void)state;
    open_canvas(LEAST_WIDTH, LEAST_HEIGHT);
    const char *texts[] = {"plain words that go on for a good while", "Grüße aus der Stadt, für alle Zombies",
                           "\xFF\xFE\x80\x01\xC3(\xE2\x82 \xF4\x90\x80\x80 bad bytes to the end \xE2"};
    for (size_t i = 0; i < SDL_arraysize(texts); i++) {
        draw_text(canvas, FONT_BODY, (Point){0, 0}, white, texts[i]);
        assert_true(ink_from(82) > 0);
        draw_text_within(canvas, FONT_BODY, (Point){0, 0}, 80, white, texts[i]);
        float height = draw_paragraph(canvas, FONT_BODY, (Point){0, 50}, 80, white, texts[i]);
        assert_true(height >= 2 * text_height(canvas, FONT_BODY));
        assert_float_equal(ink_from(82), 0, 0);
    }
    assert_float_equal(draw_paragraph(canvas, FONT_CODE, (Point){0, 0}, 0, white, "ab\n\nc"),
                       4 * text_height(canvas, FONT_CODE), 0);
}

static void text_is_the_same_after_the_atlas_has_overflowed(void **state) {
    (void)state;
    open_canvas(LEAST_WIDTH, LEAST_HEIGHT);
    draw_text(canvas, FONT_TITLE, (Point){0, 0}, white, "Night");
    float before = ink_from(0);
    for (unsigned code = 0x100; code < 0x500; code++)
        text_width(canvas, FONT_TITLE,
                   (char[]){(char)(0xC0 | code >> 6), (char)(0x80 | (code & 0x3F)), '\0'});
    draw_text(canvas, FONT_TITLE, (Point){0, 0}, white, "Night");
    assert_true(before > 0);
    assert_float_equal(ink_from(0), before, 0);
}

static void a_missing_font_and_an_unwritable_picture_give_reasons(void **state) {
    (void)state;
    open_canvas(64, 64);
    ploy_error error;
    assert_null(canvas_create(renderer, "no/such.ttf", &error));
    assert_non_null(strstr(error.message, "cannot read the font no/such.ttf"));
    assert_non_null(canvas_write_png(canvas, "no/such/folder.png"));
}

#define ON_CANVAS(name) cmocka_unit_test_teardown(name, close_canvas)

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_CANVAS(shapes_cover_their_areas),
        ON_CANVAS(shapes_far_away_or_of_no_number_draw_nothing),
        ON_CANVAS(any_window_has_room_for_the_least_layout),
        ON_CANVAS(text_of_any_bytes_stays_within_its_width),
        ON_CANVAS(text_is_the_same_after_the_atlas_has_overflowed),
        ON_CANVAS(a_missing_font_and_an_unwritable_picture_give_reasons),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
