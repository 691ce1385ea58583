/* Box2D with its recommended four sub-steps. Its bounce threshold is set to match Carom's, and its caps on
 * speed and spin are lifted, so that both engines are given the same problem. */
#include "engine.h"

#include <box2d/box2d.h>
#include <math.h>
#include <stdlib.h>

enum { SUB_STEPS = 4 };

typedef struct peer_world {
    b2WorldId id;
    magnet pull;
    size_t body_count;
    b2BodyId bodies[];
} peer_world;

static b2Vec2 narrowed(carom_vec v) {
    return (b2Vec2){(float)v.x, (float)v.y};
}

static void attach_outline(b2BodyId body, const b2ShapeDef *def, const thing *item) {
    if (item->extent.x > 0) {
        for (int i = 0; i < thing_slab_count(item); i++) {
            carom_vec extent;
            carom_vec offset;
            thing_slab(item, i, &extent, &offset);
            b2Polygon slab =
                b2MakeOffsetBox((float)extent.x / 2, (float)extent.y / 2, narrowed(offset), b2Rot_identity);
            b2CreatePolygonShape(body, def, &slab);
        }
    } else if (item->corners > 0) {
        b2Vec2 corners[MOST_CORNERS];
        for (int i = 0; i < item->corners; i++) {
            corners[i] = narrowed(thing_corner(item, i));
        }
        b2Hull hull = b2ComputeHull(corners, item->corners);
        b2Polygon polygon = b2MakePolygon(&hull, 0);
        b2CreatePolygonShape(body, def, &polygon);
    } else if (item->length > 0) {
        b2Vec2 end = {(float)item->length / 2, 0};
        if (item->radius > 0) {
            b2CreateCapsuleShape(body, def, &(b2Capsule){b2Neg(end), end, (float)item->radius});
        } else {
            b2CreateSegmentShape(body, def, &(b2Segment){b2Neg(end), end});
        }
    } else {
        b2CreateCircleShape(body, def, &(b2Circle){{0, 0}, (float)item->radius});
    }
}

static b2BodyId make_body(b2WorldId world, const thing *item) {
    static const b2BodyType types[] = {[CAROM_DYNAMIC] = b2_dynamicBody,
                                       [CAROM_STATIC] = b2_staticBody,
                                       [CAROM_KINEMATIC] = b2_kinematicBody};
    b2BodyDef def = b2DefaultBodyDef();
    def.type = types[item->type];
    def.position = narrowed(item->position);
    def.rotation = (b2Rot){(float)cos(item->angle), (float)sin(item->angle)};
    def.linearVelocity = narrowed(item->velocity);
    def.angularVelocity = (float)item->spin;
    def.allowFastRotation = item->extent.x == 0 && item->corners == 0 && item->length == 0;
    def.isBullet = item->bullet;
    b2BodyId body = b2CreateBody(world, &def);
    b2ShapeDef surface = b2DefaultShapeDef();
    surface.material.restitution = (float)item->restitution;
    surface.material.friction = (float)item->friction;
    surface.material.rollingResistance = (float)item->rolling_resistance;
    if (item->layer > 0) {
        surface.filter.categoryBits = (uint64_t)1 << item->layer;
        surface.filter.maskBits = ~surface.filter.categoryBits;
    }
    attach_outline(body, &surface, item);
    if (item->mass > 0) {
        b2MassData data = b2Body_GetMassData(body);
        data.rotationalInertia *= (float)item->mass / data.mass;
        data.mass = (float)item->mass;
        b2Body_SetMassData(body, data);
    }
    return body;
}

/* Each is as thick as the room is large. */
static void make_walls(b2WorldId world, const plan *scene) {
    carom_vec room = scene->room;
    double thick = fmax(room.x, room.y);
    const carom_vec centers[] = {{-thick / 2, room.y / 2},
                                 {room.x + thick / 2, room.y / 2},
                                 {room.x / 2, -thick / 2},
                                 {room.x / 2, room.y + thick / 2}};
    for (int side = 0; side < 4; side++) {
        make_body(world, &(thing){.type = CAROM_STATIC,
                                  .extent = {side < 2 ? thick : 2 * thick, side < 2 ? 2 * thick : thick},
                                  .position = centers[side],
                                  .restitution = scene->wall_restitution,
                                  .friction = scene->wall_friction});
    }
}

/* A chain is solid on its right, so this one runs from right to left. */
static void make_ground(b2WorldId world, const plan *scene) {
    b2Vec2 *points = zeroed(scene->ground_count, sizeof *points);
    for (size_t i = 0; i < scene->ground_count; i++) {
        points[i] = narrowed(scene->ground[scene->ground_count - 1 - i]);
    }
    b2SurfaceMaterial material = {.friction = (float)scene->ground_friction};
    b2ChainDef chain = b2DefaultChainDef();
    chain.points = points;
    chain.count = (int)scene->ground_count;
    chain.materials = &material;
    b2BodyDef def = b2DefaultBodyDef();
    b2CreateChain(b2CreateBody(world, &def), &chain);
    free(points);
}

static void make_hinge(const peer_world *peer, const hinge *pin) {
    b2RevoluteJointDef def = b2DefaultRevoluteJointDef();
    def.base.bodyIdA = peer->bodies[pin->a];
    def.base.bodyIdB = peer->bodies[pin->b];
    def.base.localFrameA.p = b2Body_GetLocalPoint(def.base.bodyIdA, narrowed(pin->pivot));
    def.base.localFrameB.p = b2Body_GetLocalPoint(def.base.bodyIdB, narrowed(pin->pivot));
    def.base.localFrameB.q =
        b2InvMulRot(b2Body_GetRotation(def.base.bodyIdB), b2Body_GetRotation(def.base.bodyIdA));
    def.enableLimit = pin->lower < pin->upper;
    def.lowerAngle = (float)pin->lower;
    def.upperAngle = (float)pin->upper;
    def.enableMotor = pin->motor_torque > 0;
    def.motorSpeed = (float)pin->motor_speed;
    def.maxMotorTorque = (float)pin->motor_torque;
    if (pin->welded) {
        b2WeldJointDef weld = b2DefaultWeldJointDef();
        weld.base = def.base;
        b2CreateWeldJoint(peer->id, &weld);
    } else {
        b2CreateRevoluteJoint(peer->id, &def);
    }
}

static void *build(const plan *scene, int threads) {
    peer_world *peer = zeroed(1, sizeof *peer + scene->thing_count * sizeof(b2BodyId));
    b2WorldDef def = b2DefaultWorldDef();
    def.gravity = (b2Vec2){0, (float)-scene->gravity};
    def.restitutionThreshold = scene->gravity > 0 ? 0.2F : 0;
    def.maximumLinearSpeed = 1e5F;
    def.enableSleep = scene->sleep;
    def.workerCount = threads;
    peer->id = b2CreateWorld(&def);
    peer->pull = scene->pull;
    peer->body_count = scene->thing_count;
    if (scene->room.x > 0 && !scene->own_walls) {
        make_walls(peer->id, scene);
    }
    if (scene->ground) {
        make_ground(peer->id, scene);
    }
    for (size_t i = 0; i < scene->thing_count; i++) {
        peer->bodies[i] = make_body(peer->id, &scene->things[i]);
    }
    for (size_t i = 0; i < scene->hinge_count; i++) {
        make_hinge(peer, &scene->hinges[i]);
    }
    return peer;
}

static void destroy(void *built) {
    b2DestroyWorld(((peer_world *)built)->id);
    free(built);
}

/* Box2D has no fields, so a game applies their forces before each step. */
static void apply_magnet(const peer_world *peer) {
    for (const b2BodyId *body = peer->bodies; body < peer->bodies + peer->body_count; body++) {
        b2Vec2 toward = b2Sub(narrowed(peer->pull.position), b2Body_GetPosition(*body));
        float share = 1 - b2Length(toward) / (float)peer->pull.radius;
        if (share > 0) {
            float force = b2Body_GetMass(*body) * (float)peer->pull.strength * share;
            b2Body_ApplyForceToCenter(*body, b2MulSV(force, b2Normalize(toward)), true);
        }
    }
}

static void step(void *built) {
    const peer_world *peer = built;
    if (peer->pull.strength != 0) {
        apply_magnet(peer);
    }
    b2World_Step(peer->id, 1.0F / RATE, SUB_STEPS);
}

static void replace(void *built, size_t index, const thing *item) {
    peer_world *peer = built;
    b2DestroyBody(peer->bodies[index]);
    peer->bodies[index] = make_body(peer->id, item);
}

static double cast(void *built, carom_vec from, carom_vec to) {
    b2RayResult result = b2World_CastRayClosest(((peer_world *)built)->id, narrowed(from),
                                                b2Sub(narrowed(to), narrowed(from)), b2DefaultQueryFilter());
    return result.hit ? result.fraction : 1;
}

static void read_thing(void *built, size_t index, thing *item) {
    b2BodyId body = ((peer_world *)built)->bodies[index];
    b2Vec2 position = b2Body_GetPosition(body);
    b2Vec2 velocity = b2Body_GetLinearVelocity(body);
    b2Rot rotation = b2Body_GetRotation(body);
    item->position = (carom_vec){position.x, position.y};
    item->velocity = (carom_vec){velocity.x, velocity.y};
    item->angle = atan2((double)rotation.s, (double)rotation.c);
}

static void apply(void *built, const kick *push) {
    b2BodyId body = ((peer_world *)built)->bodies[push->target];
    b2Body_ApplyLinearImpulseToCenter(body, narrowed(push->impulse), true);
}

const engine box2d_engine = {"Box2D", build, destroy, step, replace, cast, read_thing, apply};
