/* A whole game with SDL2: run with the arrow keys, jump with the space bar, and collect the coins. R starts
 * again, and D shows what the engine sees. Lengths are in pixels, with y down. With the single file, this
 * builds it:
 *
 *     cc -O2 coins.c carom.c -lm $(pkg-config --cflags --libs sdl2)
 */
#include "carom.h"

#include <SDL.h>
#include <stdbool.h>
#include <stdio.h>

enum { WIDTH = 800, HEIGHT = 450, MAX_BODIES = 32, MAX_MARKS = 256, CIRCLE_SIDES = 24 };

/* Each body's `user` is its colour, as 0xRRGGBB. */
enum { SCENERY = 0x5C677D, HERO = 0x06D6A0, BALL = 0xEF476F, COIN = 0xFFD166 };

typedef struct game {
    carom_world *world;
    carom_checkpoint *start;
    carom_body hero;
    int coins, coins_taken;
    bool jump_tapped; /* since the last step, though the key may be up again */
    bool shows_marks;
} game;

static carom_body add_body(game *play, uint64_t color, carom_vec position, carom_shape_def shape) {
    carom_body_def def = carom_body_def_default();
    def.type = color == HERO || color == BALL ? CAROM_DYNAMIC : CAROM_STATIC;
    def.user = color;
    def.position = position;
    def.drag = color == HERO ? 10 : 0;
    carom_body body;
    carom_body_create(play->world, &def, &body);
    carom_shape_create(play->world, body, &shape, NULL);
    return body;
}

static void build_level(game *play) {
    static const carom_vec ledges[] = {{720, 370}, {80, 370}, {80, 290}};
    static const carom_vec coins[] = {{520, 425}, {770, 335}, {30, 255}};
    carom_shape_def ledge = carom_box(160, 10);
    ledge.one_way = (carom_vec){0, -1};
    for (size_t i = 0; i < SDL_arraysize(ledges); i++) {
        add_body(play, SCENERY, ledges[i], ledge);
    }
    carom_shape_def coin = carom_circle(14);
    coin.sensor = 1;
    for (size_t i = 0; i < SDL_arraysize(coins); i++, play->coins++) {
        add_body(play, COIN, coins[i], coin);
    }
    carom_shape_def ball = carom_circle(12);
    carom_shape_def_use_preset(&ball, "basketball");
    add_body(play, BALL, (carom_vec){420, 100}, ball);

    play->hero = add_body(play, HERO, (carom_vec){300, 420}, carom_box(24, 40));
    carom_mover_def mover = carom_mover_def_default();
    mover.acceleration = 3000; /* over a drag of 10, a top speed of 300 px/s */
    mover.jump_height = 110;
    carom_mover_set(play->world, play->hero, &mover);
}

static bool start_game(game *play) {
    carom_world_def settings = carom_world_def_default();
    settings.units_per_meter = 100;
    settings.gravity.y = 1500;
    settings.bounded = 1;
    settings.bounds_max = (carom_vec){WIDTH, HEIGHT};
    if (carom_world_create(&settings, &play->world, NULL) == CAROM_OK) {
        build_level(play);
        carom_checkpoint_take(play->world, &play->start);
        carom_warning warning;
        uint32_t count;
        carom_world_read_warnings(play->world, &warning, sizeof warning, 1, &count);
        if (count > 0) {
            fprintf(stderr, "%s\n", warning.message);
        }
    }
    /* An error stays until the next, so one look covers all those calls. */
    return carom_world_error(play->world)->status == CAROM_OK;
}

/* Runs before each fixed step. */
static void steer(const carom_step_info *info, void *user) {
    game *play = user;
    const Uint8 *keys = SDL_GetKeyboardState(NULL);
    carom_vec stick = {keys[SDL_SCANCODE_RIGHT] - keys[SDL_SCANCODE_LEFT], 0};
    carom_mover_steer(info->world, play->hero, stick, keys[SDL_SCANCODE_SPACE] || play->jump_tapped);
    play->jump_tapped = false;
}

static void take_coins(game *play) {
    uint32_t count;
    carom_world_read_events(play->world, NULL, 0, 0, &count);
    for (uint32_t i = 0; i < count; i++) {
        carom_event event;
        carom_event_read(play->world, i, &event, sizeof event);
        if (event.kind == CAROM_EVENT_ENTER && event.b.bits == play->hero.bits) {
            play->coins_taken += carom_body_destroy(play->world, event.a) == CAROM_OK;
        }
    }
}

/* False once the player quits. */
static bool read_input(game *play) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        SDL_Keycode key =
            event.type == SDL_KEYDOWN && !event.key.repeat ? event.key.keysym.sym : SDLK_UNKNOWN;
        if (event.type == SDL_QUIT || key == SDLK_ESCAPE) {
            return false;
        }
        play->jump_tapped |= key == SDLK_SPACE;
        play->shows_marks ^= key == SDLK_d;
        if (key == SDLK_r && carom_checkpoint_restore(play->world, play->start) == CAROM_OK) {
            play->coins_taken = 0;
        }
    }
    return true;
}

static SDL_FPoint on_circle(carom_vec center, double radius, int corner) {
    double angle = corner * 6.283185307179586 / CIRCLE_SIDES;
    return (SDL_FPoint){(float)(center.x + radius * SDL_cos(angle)),
                        (float)(center.y + radius * SDL_sin(angle))};
}

static void draw_disc(SDL_Renderer *renderer, carom_vec center, double radius, SDL_Color color) {
    SDL_Vertex fan[CIRCLE_SIDES][3];
    for (int side = 0; side < CIRCLE_SIDES; side++) {
        for (int corner = 0; corner < 3; corner++) {
            SDL_FPoint at = on_circle(center, corner == 2 ? 0 : radius, side + corner);
            fan[side][corner] = (SDL_Vertex){.position = at, .color = color};
        }
    }
    SDL_RenderGeometry(renderer, NULL, fan[0], 3 * CIRCLE_SIDES, NULL, 0);
}

/* Each body here has one shape, and no box turns. */
static void draw_body(SDL_Renderer *renderer, carom_world *world, const carom_body_state *body) {
    carom_shape shape;
    carom_shape_def outline = carom_shape_def_default();
    carom_body_shapes(world, body->body, &shape, 1, NULL);
    carom_shape_get(world, shape, &outline);
    SDL_Color color = {(Uint8)(body->user >> 16), (Uint8)(body->user >> 8), (Uint8)body->user, 255};
    carom_vec at = body->drawn_position;
    if (outline.kind == CAROM_CIRCLE) {
        draw_disc(renderer, at, outline.radius, color);
        return;
    }
    carom_vec size = outline.extent;
    SDL_FRect box = {(float)(at.x - size.x / 2), (float)(at.y - size.y / 2), (float)size.x, (float)size.y};
    SDL_SetRenderDrawColor(renderer, color.r, color.g, color.b, color.a);
    SDL_RenderFillRectF(renderer, &box);
}

/* Debug drawing. SDL has no circles, so each is a ring of lines. */
static void draw_marks(SDL_Renderer *renderer, carom_world *world) {
    static carom_mark marks[MAX_MARKS];
    uint32_t count;
    carom_world_read_marks(world, NULL, marks, sizeof *marks, MAX_MARKS, &count);
    for (const carom_mark *mark = marks; mark < marks + SDL_min(count, MAX_MARKS); mark++) {
        int sides = mark->radius > 0 ? CIRCLE_SIDES : 1;
        SDL_FPoint points[CIRCLE_SIDES + 1];
        for (int i = 0; i <= sides; i++) {
            carom_vec at = i == 0 ? mark->from : mark->to;
            points[i] = on_circle(at, mark->radius, i);
        }
        SDL_SetRenderDrawColor(renderer, (Uint8)(mark->color >> 16), (Uint8)(mark->color >> 8),
                               (Uint8)mark->color, 255);
        SDL_RenderDrawLinesF(renderer, points, sides + 1);
    }
}

static void draw(SDL_Window *window, SDL_Renderer *renderer, const game *play) {
    carom_body_state bodies[MAX_BODIES];
    uint32_t count;
    carom_world_read_bodies(play->world, bodies, sizeof *bodies, MAX_BODIES, &count);
    SDL_SetRenderDrawColor(renderer, 0x1D, 0x24, 0x30, 255);
    SDL_RenderClear(renderer);
    for (uint32_t i = 0; i < count && i < MAX_BODIES && !play->shows_marks; i++) {
        draw_body(renderer, play->world, &bodies[i]);
    }
    if (play->shows_marks) {
        draw_marks(renderer, play->world);
    }
    SDL_RenderPresent(renderer);

    char title[64];
    SDL_snprintf(title, sizeof title, "Coins: %d of %d%s", play->coins_taken, play->coins,
                 play->coins_taken == play->coins ? ". You win! Press R" : "");
    SDL_SetWindowTitle(window, title);
}

int main(int argc, char **argv) {
    (void)argc, (void)argv; /* SDL wants this form of main */
    SDL_Window *window;
    SDL_Renderer *renderer;
    SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
    if (SDL_Init(SDL_INIT_VIDEO) != 0 ||
        SDL_CreateWindowAndRenderer(WIDTH, HEIGHT, 0, &window, &renderer) != 0) {
        fprintf(stderr, "There is no window: %s\n", SDL_GetError());
        return 1;
    }
    game play = {0};
    bool running = start_game(&play);
    for (Uint64 last = SDL_GetPerformanceCounter(); running && read_input(&play);) {
        Uint64 now = SDL_GetPerformanceCounter();
        double seconds = (double)(now - last) / (double)SDL_GetPerformanceFrequency();
        last = now;
        running = carom_world_advance(play.world, seconds, steer, &play, NULL) == CAROM_OK;
        take_coins(&play);
        draw(window, renderer, &play);
    }
    if (!running) {
        fprintf(stderr, "%s\n", carom_world_error(play.world)->message);
    }
    carom_world_destroy(play.world);
    SDL_DestroyRenderer(renderer);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return !running;
}
