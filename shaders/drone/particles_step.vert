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
uniform int u_starts[EMITTERS + 1];
uniform vec4 u_origin_effect[EMITTERS];
uniform vec3 u_sweep[EMITTERS];

out vec4 position_age;
out vec4 velocity_kind;

// The order of `Effect` in src/scenes/drone/game/mod.rs.
const int EXPLOSION = 0, SPARKS = 1, STARS = 2, PLASMA_TRAIL = 3;
const float FLOOR_M = 0.022;
const int STREAMERS = 300;

vec3 any_direction(ivec2 key) {
    float up = 2.0 * random(key, 2u) - 1.0, angle = TAU * random(key, 3u);
    return vec3(sqrt(1.0 - up * up) * vec2(cos(angle), sin(angle)), up).xzy;
}

// The kind, speed and own number of part `index` of an explosion. Puffs are drawn in this order, so the fast, cold
// ones come first and the slow, hot ones cover them.
vec3 explosion_part(int index, int count, vec2 chance) {
    int puffs = min(90, count / 3);
    if (index < puffs) {
        float heat = (float(index) + 0.5) / float(puffs);
        return vec3(PUFF, 1.6 * (1.0 - 0.85 * heat) * (0.75 + 0.25 * chance.x), heat);
    }
    int kind = index < puffs + 9 ? STAR : index % 5 < 3 ? SPARK : CONFETTI;
    float crowding = 1.0 + 0.09 * log2(max(float(count) / 300.0, 1.0));
    return vec3(kind, (kind == SPARK ? 2.8 : 2.5) * crowding * (0.35 + 0.65 * sqrt(chance.x)), chance.y);
}

void be_born() {
    int emitter = 0;
    while (emitter < EMITTERS - 1 && gl_VertexID >= u_starts[emitter + 1]) {
        emitter++;
    }
    int index = gl_VertexID - u_starts[emitter], count = u_starts[emitter + 1] - u_starts[emitter];
    int effect = int(u_origin_effect[emitter].w);
    ivec2 key = ivec2(gl_VertexID, u_seed);
    vec2 chance = random3(key, 1u).xy;
    vec3 direction = any_direction(key);
    // A great many would make one even ball. In streamers, they look like a firework.
    if (index >= STREAMERS) {
        direction = unit(any_direction(ivec2(gl_VertexID - index + index % STREAMERS, u_seed)) + 0.035 * direction);
    }

    vec3 part = vec3(effect == PLASMA_TRAIL ? PLASMA : SMOKE, 0.08, chance.y);
    if (effect == EXPLOSION) part = explosion_part(index, count, chance);
    if (effect == SPARKS) part.xy = vec2(SPARK, 0.4 + chance.x);
    if (effect == STARS) part.xy = vec2(STAR, 0.8 + 0.4 * chance.x);

    // A trail is spread along the ball's last step, and what lies further back is older.
    float back = effect >= PLASMA_TRAIL ? (float(index) + 0.5) / float(count) : 0.0;
    position_age = vec4(u_origin_effect[emitter].xyz + back * u_sweep[emitter], back * u_dt);
    velocity_kind = vec4(direction * part.y, part.x + 0.999 * part.z);
}

// dv/dt = g - k v, by the midpoint rule.
void move() {
    int kind = int(a_velocity_kind.w);
    vec3 gravity = vec3(0.0, -u_gravity * WEIGHT[kind], 0.0), velocity = a_velocity_kind.xyz;
    vec3 halfway = velocity + 0.5 * u_dt * (gravity - DRAG[kind] * velocity);
    position_age = a_position_age + u_dt * vec4(halfway, 1.0);
    velocity_kind = vec4(velocity + u_dt * (gravity - DRAG[kind] * halfway), a_velocity_kind.w);
    if (position_age.y < FLOOR_M) {
        position_age.y = FLOOR_M;
        velocity_kind.y = 0.4 * abs(velocity_kind.y);
    }
}

void main() {
    if (gl_VertexID < u_starts[0]) {
        move();
    } else {
        be_born();
    }
    gl_Position = vec4(0.0, 0.0, 0.0, 1.0);
}
