#include "math/elementary.h"
#include "util/noise.h"
#include "util/palette.h"
#include "view/bodies.h"

#include <string.h>

#define RIPPLE_SECONDS 0.45
#define PARTICLE_DRAG 3.0
#define EXHAUST_RATE 90.0 /* particles a second */
/* Impacts weaker than these, as fractions of the level's reference speed, have no effect and no particles. */
#define MIN_STRENGTH 0.05
#define MIN_PARTICLE_STRENGTH 0.2

void effects_begin(view *self) {
    effects *effects = &self->effects;
    effects->trail_count = 0;
    effects->clock = effects->exhaust_due = 0;
    EACH (actor, actor, self->session->level->actors.list) {
        if (actor->type == CAROM_DYNAMIC && actor->look->trail > 0 && actor->look->style != STYLE_HIDDEN &&
            effects->trail_count < MAX_TRAILS) {
            effects->trails[effects->trail_count++].owner = actor;
        }
    }
    effects_clear(self);
}

void effects_clear(view *self) {
    effects *effects = &self->effects;
    memset(effects->particles, 0, sizeof effects->particles);
    memset(effects->ripples, 0, sizeof effects->ripples);
    for (uint32_t i = 0; i < effects->trail_count; i++) {
        effects->trails[i].count = 0;
    }
    EACH (actor, actor, self->session->level->actors.list) {
        actor->impact_strength = 0;
    }
}

static double random_between(effects *effects, double low, double high) {
    return low + (high - low) * noise_at(effects->random_count++);
}

/* Copies of `prototype`, varied in speed, size and life, and fanned out by up to `spread` radians. */
static void emit_particles(view *self, particle prototype, int count, double spread) {
    effects *effects = &self->effects;
    for (int i = 0; i < count && self->effects.enabled; i++) {
        particle *made = &effects->particles[effects->next_particle++ % MAX_PARTICLES];
        vec direction = rotate(rot_from_angle(random_between(effects, -spread, spread)), prototype.velocity);
        *made = prototype;
        made->velocity = vec_scale(direction, random_between(effects, 0.4, 1));
        made->radius *= random_between(effects, 0.5, 1);
        made->life *= random_between(effects, 0.5, 1);
    }
}

static void add_ripple(view *self, vec at, double radius, uint32_t color) {
    if (self->effects.enabled) {
        self->effects.ripples[self->effects.next_ripple++ % MAX_RIPPLES] = (ripple){at, radius, 1, color};
    }
}

static void add_burst(view *self, vec at, double radius, uint32_t color) {
    double reference_speed = self->session->level->reference_speed;
    add_ripple(self, at, 3 * radius, color);
    emit_particles(self,
                   (particle){.at = at,
                              .velocity = {reference_speed / 4, 0},
                              .radius = reference_speed / 350,
                              .gravity_scale = 0.3,
                              .life = 0.8,
                              .color = color},
                   24, PI);
}

static void add_explosion(view *self, vec at, double radius) {
    static const uint32_t fire[] = {CORAL, AMBER, PAPER};
    for (size_t i = 0; i < COUNT_OF(fire); i++) {
        double reach = radius * (1 - 0.3 * (double)i);
        add_ripple(self, at, reach, fire[i]);
        particle flame = {.at = at,
                          .velocity = {PARTICLE_DRAG * reach, 0},
                          .radius = radius / 9,
                          .life = 0.7,
                          .color = fire[i]};
        emit_particles(self, flame, 24, PI);
    }
}

static void show_respawn(view *self, const actor *actor) {
    for (uint32_t i = 0; i < self->effects.trail_count; i++) {
        self->effects.trails[i].count =
            self->effects.trails[i].owner == actor ? 0 : self->effects.trails[i].count;
    }
    add_ripple(self, actor->start_position, 3 * actor->bounding_radius, actor->color);
}

/* `away` points from the impact into the body. */
static void react_to_impact(view *self, actor *actor, const carom_event *impact, vec away, double strength) {
    if (!actor) {
        return;
    }
    actor->since_impact = 0;
    actor->impact_strength = (float)strength;
    actor->impact_normal = away;
    if (actor->type != CAROM_DYNAMIC || strength < MIN_PARTICLE_STRENGTH) {
        return;
    }
    double reference_speed = self->session->level->reference_speed;
    if (actor->look->ripple) {
        add_ripple(self, impact->point,
                   min_f64(actor->half_width, reference_speed / 50) * (1 + 2.2 * strength), actor->color);
    }
    if (actor->look->particles) {
        particle prototype = {.at = impact->point,
                              .velocity = vec_scale(away, reference_speed * (0.1 + 0.25 * strength)),
                              .radius = reference_speed / 520,
                              .gravity_scale = 0.6,
                              .life = 0.6,
                              .color = color_lerp(actor->color, PAPER, 0.35)};
        emit_particles(self, prototype, (int)(2 + 10 * strength), 1.45);
    }
}

static bool is_liquid(const level *level, const actor *actor, carom_shape shape) {
    const drawable *drawables = actor_drawables(&level->actors, actor);
    for (uint32_t i = 0; i < actor->drawables.count; i++) {
        if (drawables[i].shape.bits == shape.bits) {
            return drawables[i].liquid;
        }
    }
    return false;
}

/* Drops fly up from where a body falls into a liquid. */
static void react_to_entry(view *self, const carom_event *entry) {
    const level *level = self->session->level;
    const actor *zone = actors_find(&level->actors, entry->a);
    const actor *body = actors_find(&level->actors, entry->b);
    if (!zone || !body || !body->state || !body->look->particles || !is_liquid(level, zone, entry->shape_a)) {
        return;
    }
    double gravity = 0;
    vec down = level_down(level, &gravity);
    double speed = dot(body->state->velocity, down);
    if (speed > MIN_STRENGTH * level->reference_speed) {
        particle drop = {.at = vec_mul_add(body->state->center, down, body->half_width),
                         .velocity = vec_scale(down, -1.2 * speed),
                         .radius = level->reference_speed / 400,
                         .gravity_scale = 1,
                         .life = 0.9,
                         .color = color_lerp(zone->color, PAPER, 0.5)};
        emit_particles(self, drop, 18, 0.9);
    }
}

static void react_to_events(view *self, const carom_event *events, uint32_t count) {
    for (uint32_t i = 0; i < count && self->effects.enabled; i++) {
        const carom_event *event = &events[i];
        if (event->kind == CAROM_EVENT_ENTER) {
            react_to_entry(self, event);
        }
        double strength = level_impact_strength(self->session->level, event);
        if (strength > MIN_STRENGTH) {
            react_to_impact(self, actors_find(&self->session->level->actors, event->a), event,
                            vec_negate(event->normal), strength);
            react_to_impact(self, actors_find(&self->session->level->actors, event->b), event, event->normal,
                            strength);
        }
    }
}

void effects_handle_event(view *self, const session_event *event) {
    const actor *actor = event->actor;
    if (event->kind == SESSION_ADVANCED) {
        react_to_events(self, self->session->playback.events.at, self->session->playback.events.count);
    } else if (event->kind == SESSION_TIME_JUMPED) {
        effects_clear(self);
    } else if (event->kind == SESSION_LAUNCHED) {
        add_ripple(self, event->position, 2.5 * actor->bounding_radius, actor->color);
    } else if (event->kind == SESSION_EXPLODED) {
        add_explosion(self, event->position, event->radius);
    } else if (event->removed) {
        add_burst(self, event->position, actor->bounding_radius, actor->color);
    } else if (actor && (event->respawned || event->kind == SESSION_RELOADED)) {
        show_respawn(self, actor);
    }
}

static void extend_trail(trail *path, double now) {
    const carom_body_state *state = path->owner->state;
    if (!state) {
        path->count = 0;
    } else if (path->count == 0 || now - path->times[0] >= path->owner->look->trail / (TRAIL_POINTS - 1)) {
        path->count = min_u32(path->count + 1, TRAIL_POINTS);
        memmove(path->positions + 1, path->positions, (path->count - 1) * sizeof *path->positions);
        memmove(path->times + 1, path->times, (path->count - 1) * sizeof *path->times);
        path->positions[0] = state->drawn_position;
        path->times[0] = now;
    }
}

static void emit_exhaust(view *self, double seconds) {
    effects *effects = &self->effects;
    effects->exhaust_due += EXHAUST_RATE * seconds;
    int due = (int)effects->exhaust_due;
    effects->exhaust_due -= due;
    EACH (actor, actor, self->session->level->actors.list) {
        nozzle jet;
        if (actor->look->particles && level_nozzle(self->session->level, actor, &jet)) {
            particle prototype = {.at = vec_mul_add(jet.at, jet.direction, actor->half_width),
                                  .velocity = vec_mul_add(actor->state->velocity, jet.direction,
                                                          22 * actor->half_width * jet.throttle),
                                  .radius = actor->half_width / 5,
                                  .life = 0.6,
                                  .color = effects->random_count % 3 ? AMBER : CORAL};
            emit_particles(self, prototype, due, 0.25);
        }
    }
}

void effects_advance(view *self, double seconds) {
    effects *effects = &self->effects;
    effects->clock += seconds;
    if (seconds <= 0 || !self->effects.enabled) {
        return;
    }
    double gravity = 0;
    vec down = level_down(self->session->level, &gravity);
    double kept = decay(PARTICLE_DRAG * seconds);
    for (particle *each = effects->particles; each < effects->particles + MAX_PARTICLES; each++) {
        if (each->age < each->life) {
            each->age += seconds;
            each->velocity =
                vec_mul_add(vec_scale(each->velocity, kept), down, gravity * each->gravity_scale * seconds);
            each->at = vec_mul_add(each->at, each->velocity, seconds);
        }
    }
    for (ripple *each = effects->ripples; each < effects->ripples + MAX_RIPPLES; each++) {
        each->left = max_f64(each->left - seconds / RIPPLE_SECONDS, 0);
    }
    for (uint32_t i = 0; i < effects->trail_count; i++) {
        extend_trail(&effects->trails[i], effects->clock);
    }
    EACH (actor, actor, self->session->level->actors.list) {
        actor->since_impact += (float)seconds;
    }
    emit_exhaust(self, seconds);
}

/* A ribbon that narrows from the body's width to nothing, over the last `seconds`. */
static void draw_ribbon(view *self, const trail *path, double seconds, uint32_t color) {
    const camera *camera = &self->camera;
    vec spine[TRAIL_POINTS + 1] = {camera_to_screen(camera, path->owner->state->drawn_position)};
    double widths[TRAIL_POINTS + 1] = {0.9 * path->owner->half_width * camera->scale};
    uint32_t count = 1;
    vec last = path->owner->state->drawn_position;
    for (uint32_t i = 0; i < path->count && widths[count - 1] > 0; i++) {
        /* Across an edge that wraps, the trail goes on outside the bounds. */
        last =
            vec_add(path->positions[i], level_shift_toward(self->session->level, path->positions[i], last));
        spine[count] = camera_to_screen(camera, last);
        widths[count] = widths[0] * max_f64(1 - (self->effects.clock - path->times[i]) / seconds, 0);
        count += vec_distance(spine[count], spine[count - 1]) > 1;
    }
    for (uint32_t i = 0; count > 2 && i < 2 * count; i++) {
        uint32_t at = i < count ? i : 2 * count - 1 - i;
        vec along = vec_unit(vec_sub(spine[min_u32(at + 1, count - 1)], spine[at - (at > 0)]));
        path_add(&self->draw_list,
                 vec_mul_add(spine[at], vec_perp(along), i < count ? widths[at] : -widths[at]));
    }
    path_fill(&self->draw_list, color);
}

void effects_draw_trails(view *self) {
    enum { LAYERS = 4 }; /* of different lengths, which add up to a fade with no seams */
    for (uint32_t i = 0; i < self->effects.trail_count; i++) {
        const trail *path = &self->effects.trails[i];
        for (int layer = 1; path->owner->state && path->count > 1 && layer <= LAYERS; layer++) {
            draw_ribbon(self, path, path->owner->look->trail * layer / LAYERS,
                        color_faded(body_color(self, path->owner), 0.11));
        }
    }
}

void effects_draw_particles(view *self) {
    const effects *effects = &self->effects;
    const camera *camera = &self->camera;
    for (const ripple *each = effects->ripples; each < effects->ripples + MAX_RIPPLES; each++) {
        if (each->left > 0) {
            draw_ring(&self->draw_list, camera_to_screen(camera, each->at),
                      each->radius * camera->scale * (1 - each->left * squared(each->left)),
                      0.5 + 2.5 * each->left, color_faded(each->color, 0.7 * each->left));
        }
    }
    for (const particle *each = effects->particles; each < effects->particles + MAX_PARTICLES; each++) {
        if (each->age < each->life) {
            double left = 1 - each->age / each->life;
            draw_disc(&self->draw_list, camera_to_screen(camera, each->at),
                      each->radius * camera->scale * (0.4 + 0.6 * left),
                      color_faded(each->color, 1.5 * left));
        }
    }
}
