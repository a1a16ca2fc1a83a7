// One tick of every particle, captured by transform feedback. Vertices past the old ones are born here.
#include "drone/particles.glsl"
#include "include/hash.glsl"
#include "include/math.glsl"

layout(location = 0) in vec4 a_position_age;
layout(location = 1) in vec4 a_velocity_kind;

uniform float u_dt;
uniform float u_gravity;
uniform int u_seed;
// Emitter i makes the vertices from u_starts[i] up to u_starts[i + 1].
uniform int u_starts[MAX_EMITTERS + 1];
uniform vec4 u_origin_effect[MAX_EMITTERS];
uniform vec3 u_sweep[MAX_EMITTERS];

out vec4 position_age;
out vec4 velocity_kind;

const float FLOOR_M = 0.022;
const float FLOOR_RESTITUTION = 0.4;

// An explosion is a third puffs, up to a limit, then its shock ring and some embers. Of every five after that, three
// are sparks and two are confetti.
const int EXPLOSION_STARS = 36;
// Past this many, particles follow the directions of the first ones, within this spread. A great many would
// otherwise make one even ball; in streamers, they look like a firework.
const int STREAMERS = 300;
const float STREAMER_SPREAD = 0.035;
// Each doubling of the count past STREAMERS adds this share to the speed.
const float SPEED_PER_DOUBLING = 0.09;
// Every other puff goes faster, in one of a few jets, so that the fireball is ragged.
const int JETS = 6;
const float JET_SPREAD = 0.14;
const float JET_BOOST = 1.9;
// How much slower the hottest puff is than the coldest.
const float HOT_PUFF_SLOWING = 0.85;

// Speeds at birth in metres a second: the least and the greatest.
const vec2 PUFF_SPEED = vec2(1.45, 2.35);
const vec2 EXPLOSION_SPARK_SPEED = vec2(0.9, 3.6);
const vec2 CONFETTI_SPEED = vec2(0.875, 2.5);
const vec2 IMPACT_SPARK_SPEED = vec2(0.4, 1.4);
const vec2 STAR_SPEED = vec2(0.8, 1.2);
const float SHOCK_SPEED = 0.12;
const float TRAIL_SPEED = 0.11;

struct Birth {
    int kind;
    float speed;
    float variation;
};

float between(vec2 range, float share) {
    return mix(range.x, range.y, share);
}

// Uniform over the sphere.
vec3 random_direction(ivec2 key) {
    float up = 2.0 * random(key, 2u) - 1.0;
    float angle = TAU * random(key, 3u);
    return vec3(sqrt(1.0 - up * up) * vec2(cos(angle), sin(angle)), up).xzy;
}

// Particle `index` of an explosion. Puffs are drawn in this order, so the fast, cold ones come first and the slow,
// hot ones cover them.
Birth explosion_birth(int index, int count, vec2 chance) {
    int puffs = min(MAX_PUFFS, count / 3);
    if (index < puffs) {
        float heat = (float(index) + 0.5) / float(puffs);
        return Birth(PUFF, (1.0 - HOT_PUFF_SLOWING * heat) * between(PUFF_SPEED, chance.x), heat);
    }
    if (index == puffs) {
        return Birth(SHOCK, SHOCK_SPEED, chance.y);
    }
    int kind = index < puffs + EXPLOSION_STARS ? STAR : index % 5 < 3 ? SPARK : CONFETTI;
    float boost = 1.0 + SPEED_PER_DOUBLING * log2(max(float(count) / float(STREAMERS), 1.0));
    float speed = between(kind == SPARK ? EXPLOSION_SPARK_SPEED : CONFETTI_SPEED, sqrt(chance.x));
    return Birth(kind, boost * speed, chance.y);
}

void emit() {
    int emitter = 0;
    while (emitter < MAX_EMITTERS - 1 && gl_VertexID >= u_starts[emitter + 1]) {
        emitter++;
    }
    int index = gl_VertexID - u_starts[emitter];
    int count = u_starts[emitter + 1] - u_starts[emitter];
    int effect = int(u_origin_effect[emitter].w);
    ivec2 key = ivec2(gl_VertexID, u_seed);
    vec2 chance = random3(key, 1u).xy;
    vec3 direction = random_direction(key);
    if (index >= STREAMERS) {
        ivec2 leader = ivec2(gl_VertexID - index + index % STREAMERS, u_seed);
        direction = unit(random_direction(leader) + STREAMER_SPREAD * direction);
    }

    Birth birth = Birth(effect == EMIT_PLASMA ? PLASMA : SMOKE, TRAIL_SPEED, chance.y);
    if (effect == EMIT_EXPLOSION) birth = explosion_birth(index, count, chance);
    if (birth.kind == PUFF && index % 2 == 0) {
        direction = unit(random_direction(ivec2(index / 2 % JETS, u_seed)) + JET_SPREAD * direction);
        birth.speed *= JET_BOOST;
    }
    if (effect == EMIT_SPARKS) birth = Birth(SPARK, between(IMPACT_SPARK_SPEED, chance.x), chance.y);
    if (effect == EMIT_STARS) birth = Birth(STAR, between(STAR_SPEED, chance.x), chance.y);

    // A trail is spread along the ball's last step, and what lies further back is older.
    float back = effect == EMIT_PLASMA || effect == EMIT_SMOKE ? (float(index) + 0.5) / float(count) : 0.0;
    position_age = vec4(u_origin_effect[emitter].xyz + back * u_sweep[emitter], back * u_dt);
    // The variation stays below one, or it would change the kind.
    velocity_kind = vec4(direction * birth.speed, float(birth.kind) + 0.999 * birth.variation);
}

// dv/dt = g - k v, by the midpoint rule.
void integrate() {
    int kind = int(a_velocity_kind.w);
    vec3 gravity = vec3(0.0, -u_gravity * WEIGHT[kind], 0.0);
    vec3 velocity = a_velocity_kind.xyz;
    vec3 halfway = velocity + 0.5 * u_dt * (gravity - DRAG[kind] * velocity);
    position_age = a_position_age + u_dt * vec4(halfway, 1.0);
    velocity_kind = vec4(velocity + u_dt * (gravity - DRAG[kind] * halfway), a_velocity_kind.w);
    if (position_age.y < FLOOR_M) {
        position_age.y = FLOOR_M;
        velocity_kind.y = FLOOR_RESTITUTION * abs(velocity_kind.y);
    }
}

void main() {
    if (gl_VertexID < u_starts[0]) {
        integrate();
    } else {
        emit();
    }
    gl_Position = vec4(0.0, 0.0, 0.0, 1.0);
}
