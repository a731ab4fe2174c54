#include "window/display.h"

#include <string.h>

#include "app/complaints.h"
#include "window/window.h"

enum { USUAL_WIDTH = 1280, USUAL_HEIGHT = 800 };

static bool driver_is(const char *name) {
    const char *driver = SDL_GetCurrentVideoDriver();
    return driver && strcmp(driver, name) == 0;
}

// Where nothing better is to be had, SDL silently takes a driver that shows nothing.
static bool has_display(void) {
    SDL_SetHint("SDL_WINDOWS_DPI_SCALING", "1");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
#ifdef __linux__
    // Left to look for a display, Wayland's library complains on stderr.
    bool is_named = SDL_getenv("DISPLAY") || SDL_getenv("WAYLAND_DISPLAY") || SDL_getenv("SDL_VIDEODRIVER");
    if (!is_named) return false;
#endif
    return SDL_Init(SDL_INIT_VIDEO) == 0 && !driver_is("offscreen") && !driver_is("dummy") &&
           !driver_is("evdev");
}

const char *window_lack(const Options *options) {
    const char *lack = !has_display()       ? "there is no display"
                       : options->has_ticks ? "--ticks is given"
                       : options->json      ? "--json is given"
                       : options->sync_test ? "--sync-test is given"
                                            : NULL;
    if (lack) SDL_Quit();
    return lack;
}

static SDL_Point first_size(const Options *options) {
    if (options->width) return (SDL_Point){(int)options->width, (int)options->height};
    SDL_Rect room;
    if (options->screenshot || SDL_GetDisplayUsableBounds(0, &room) != 0)
        return (SDL_Point){USUAL_WIDTH, USUAL_HEIGHT};
    return (SDL_Point){SDL_clamp(room.w * 9 / 10, LEAST_WIDTH, USUAL_WIDTH),
                       SDL_clamp(room.h * 9 / 10, LEAST_HEIGHT, USUAL_HEIGHT)};
}

static SDL_Renderer *open_window(Display *display, SDL_Point size) {
    display->window = SDL_CreateWindow("Nightwatch", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.x,
                                       size.y, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (!display->window) return NULL;
    SDL_SetWindowMinimumSize(display->window, LEAST_WIDTH, LEAST_HEIGHT);
    SDL_StopTextInput(); // or an input method would take the keys
    return SDL_CreateRenderer(display->window, -1, SDL_RENDERER_PRESENTVSYNC);
}

static SDL_Renderer *open_surface(Display *display, SDL_Point size) {
    display->surface = SDL_CreateRGBSurfaceWithFormat(0, size.x, size.y, 32, SDL_PIXELFORMAT_RGB888);
    return display->surface ? SDL_CreateSoftwareRenderer(display->surface) : NULL;
}

bool display_open(Display *display, const Options *options) {
    *display = (Display){0};
    SDL_Point size = first_size(options);
    display->renderer = options->screenshot ? open_surface(display, size) : open_window(display, size);
    if (!display->renderer) return complain("cannot draw", SDL_GetError());
    ploy_error error;
    display->canvas = canvas_create(display->renderer, options->font, &error);
    if (!display->canvas) return complain("", error.message);
    canvas_begin(display->canvas, (Colour){0}); // so that it knows its size
    canvas_end(display->canvas);
    return true;
}

void display_close(Display *display) {
    if (display->canvas) canvas_free(display->canvas);
    if (display->renderer) SDL_DestroyRenderer(display->renderer);
    if (display->window) SDL_DestroyWindow(display->window);
    SDL_FreeSurface(display->surface);
    SDL_Quit();
}

Point display_point(const Display *display, int x, int y) {
    int width, height;
    SDL_GetWindowSize(display->window, &width, &height);
    Box box = canvas_box(display->canvas);
    return (Point){((float)x + 0.5F) * box.w / (float)width, ((float)y + 0.5F) * box.h / (float)height};
}

bool display_is_hidden(const Display *display) {
    return SDL_GetWindowFlags(display->window) & SDL_WINDOW_MINIMIZED;
}

double display_frame_seconds(const Display *display) {
    SDL_DisplayMode mode;
    int index = SDL_GetWindowDisplayIndex(display->window);
    bool is_known = index >= 0 && SDL_GetCurrentDisplayMode(index, &mode) == 0 && mode.refresh_rate >= 30;
    return 1.0 / (is_known ? mode.refresh_rate : 60);
}

void display_toggle_full_screen(Display *display) {
    bool is_full = SDL_GetWindowFlags(display->window) & SDL_WINDOW_FULLSCREEN;
    SDL_SetWindowFullscreen(display->window, is_full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
}

// An X server without a desktop is most likely a virtual one, where nobody would ever close the box.
void display_alert(const Display *display, const char *message) {
    if (!display->window || (driver_is("x11") && !SDL_getenv("XDG_CURRENT_DESKTOP"))) return;
    SDL_HideWindow(display->window);
    SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, "Nightwatch", message, NULL);
}

double seconds_now(void) {
    return (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
}
