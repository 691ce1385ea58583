#include "desktop/window.h"

#include "io/console.h"
#include "math/vec.h"
#include "util/hash.h"
#include "util/text.h"

#include <string.h>

/* In points: */
enum {
    MIN_WIDTH = 360,
    MIN_HEIGHT = 360,
    DEFAULT_WIDTH = 640,
    DEFAULT_HEIGHT = 620,
    HUD_WIDTH = 28,
    HUD_HEIGHT = 89
};

/* Frames a second. The world runs on, and its sound must not break up. */
enum { HIDDEN_RATE = 20 };

/* With no display, SDL falls back on drivers that show nothing. */
static bool start_video(void) {
    SDL_SetMainReady();
    SDL_SetHint("SDL_WINDOWS_DPI_SCALING", "1");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    if (SDL_Init(SDL_INIT_VIDEO) != 0) {
        return false;
    }
    const char *driver = SDL_GetCurrentVideoDriver();
    return SDL_getenv("SDL_VIDEODRIVER") ||
           (!text_equal(driver, "offscreen") && !text_equal(driver, "dummy"));
}

/* X11 counts a window in pixels, however small they are. Other systems count it in points. */
static double units_for_a_point(void) {
    float dots_an_inch = 0;
    bool known = text_equal(SDL_GetCurrentVideoDriver(), "x11") &&
                 SDL_GetDisplayDPI(0, NULL, &dots_an_inch, NULL) == 0;
    return known ? clamp_f64(floor(dots_an_inch / 48 + 0.25) / 2, 1, 3) : 1;
}

int window_open(window *window, const stage *shown, double scale) {
    if (!start_video()) {
        return fail("there is no display to open a window on; carom render needs none");
    }
    window->magnification = scale > 0 ? scale : units_for_a_point();
    const stage_status *status = stage_read(shown);
    double width =
        (max_f64(status->width + HUD_WIDTH, DEFAULT_WIDTH) + STAGE_PANEL_WIDTH) * window->magnification;
    double height =
        (max_f64(status->height + HUD_HEIGHT, DEFAULT_HEIGHT) + STAGE_BAR_HEIGHT) * window->magnification;
    SDL_Rect room;
    if (SDL_GetDisplayUsableBounds(0, &room) == 0) {
        width = min_f64(width, 0.95 * room.w);
        height = min_f64(height, 0.92 * room.h);
    }
    window->handle = SDL_CreateWindow("Carom", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, (int)width,
                                      (int)height, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    window->renderer =
        window->handle ? SDL_CreateRenderer(window->handle, -1, SDL_RENDERER_PRESENTVSYNC) : NULL;
    if (!window->renderer) {
        return fail("cannot open a window: %s", SDL_GetError());
    }
    SDL_SetWindowMinimumSize(window->handle, (int)min_f64(MIN_WIDTH * window->magnification, width),
                             (int)min_f64(MIN_HEIGHT * window->magnification, height));
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER); /* if it fails, there are still the keys */
    return EXIT_DONE;
}

void window_close(window *window) {
    canvas_free(&window->canvas);
    if (window->renderer) {
        SDL_DestroyRenderer(window->renderer);
    }
    if (window->handle) {
        SDL_DestroyWindow(window->handle);
    }
    SDL_Quit();
}

bool window_fit(window *window, stage *shown) {
    int width = 0;
    int height = 0;
    int units = 0;
    SDL_GetRendererOutputSize(window->renderer, &width, &height);
    SDL_GetWindowSize(window->handle, &units, NULL);
    width = SDL_max(width, 1);
    height = SDL_max(height, 1);
    window->scale = window->magnification * width / SDL_max(units, 1);
    stage_resize(shown, width / window->scale, height / window->scale);
    if (window->texture && width == window->canvas.width && height == window->canvas.height) {
        return true;
    }
    window->painted_hash = 0;
    if (window->texture) {
        SDL_DestroyTexture(window->texture);
    }
    window->texture = SDL_CreateTexture(window->renderer, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_STREAMING,
                                        width, height);
    return window->texture && canvas_resize(&window->canvas, width, height);
}

static bool is_hidden(const window *window) {
    return SDL_GetWindowFlags(window->handle) & (SDL_WINDOW_HIDDEN | SDL_WINDOW_MINIMIZED);
}

static uint64_t hash_picture(const stage_picture *picture) {
    size_t points = 0;
    size_t text_bytes = 0;
    for (const stage_mark *mark = picture->marks; mark < picture->marks + picture->mark_count; mark++) {
        size_t *end = mark->kind == STAGE_TEXT ? &text_bytes : &points;
        *end = SDL_max(*end, (size_t)mark->first + mark->count);
    }
    return hash_bytes(picture->marks, picture->mark_count * sizeof *picture->marks) ^
           hash_bytes(picture->points, points * sizeof *picture->points) ^
           hash_bytes(picture->text, text_bytes);
}

bool window_paint(window *window, stage *shown) {
    char title[sizeof window->title];
    TEXT_FORMAT(title, "%s - Carom", stage_read(shown)->title);
    if (strcmp(title, window->title) != 0) {
        TEXT_COPY(window->title, title);
        SDL_SetWindowTitle(window->handle, title);
    }
    if (is_hidden(window)) {
        return true;
    }
    const stage_picture *picture = stage_draw(shown);
    uint64_t hash = hash_picture(picture);
    window->has_new_pixels = hash != window->painted_hash;
    window->painted_hash = hash;
    return !window->has_new_pixels || canvas_paint(&window->canvas, picture, window->scale);
}

void window_present(window *window) {
    if (!window->has_new_pixels) {
        return;
    }
    window->has_new_pixels = false;
    SDL_UpdateTexture(window->texture, NULL, window->canvas.pixels,
                      window->canvas.width * (int)sizeof *window->canvas.pixels);
    SDL_RenderCopy(window->renderer, window->texture, NULL, NULL);
    SDL_RenderPresent(window->renderer);
}

double window_frame_seconds(const window *window) {
    SDL_DisplayMode mode;
    bool known = SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window->handle), &mode) == 0 &&
                 mode.refresh_rate > 0;
    return 1.0 / (is_hidden(window) ? HIDDEN_RATE : known ? mode.refresh_rate : 60);
}
