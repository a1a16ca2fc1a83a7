// The soft light of a room. It varies slowly, so the cheaper tiers compute it at the vertices.
#include "include/view.glsl"
#include "gallery/museum/skylight.glsl"
#include "gallery/collision/sparks.glsl"

uniform sampler3D u_probes;
uniform vec3 u_sky;
uniform vec3 u_bounce;
uniform vec3 u_cove;
uniform vec3 u_sconces;
uniform float u_lamp;
// Light from everywhere, in place of the bake when that is off.
uniform vec3 u_flat_light;

const vec3 PALE_BOUNCE = vec3(1.35, 1.05, 0.7);
const vec3 LAMPLIGHT = vec3(1.0, 0.78, 0.5);
// The cove lights lie on the cornice, and fade up the vault.
const float COVE_M = CORNICE_M + 0.01;
const float COVE_FADE_PER_M = 1.1;
// A sconce's height, and its distance from the hall's axis.
const vec2 SCONCE_YZ_M = vec2(3.1, 5.1);
const float SCONCE_POWER = 9.0;
const float SCONCE_RADIUS_M2 = 2.5;

// An ambient cube: the three faces that the normal leans to, weighted by its squared components.
// The channels are the skylight, the bounce off pale surfaces and the bounce off the silk.
vec3 probe(vec3 p, vec3 normal) {
    vec3 counts = vec3(textureSize(u_probes, 0)) / vec3(1.0, 1.0, 6.0);
    vec3 share = p / vec3(2.0 * u_half_length, SKYLIGHT_HEIGHT_M, 2.0 * HALF_WIDTH_M) + vec3(0.5, 0.0, 0.5);
    vec3 at = clamp(share, 0.5 / counts, 1.0 - 0.5 / counts);
    vec3 slab = (at.z + vec3(0.0, 2.0, 4.0) + step(normal, vec3(0.0))) / 6.0;
#if FLOOR
    return textureLod(u_probes, vec3(at.xy, slab.y), 0.0).rgb;
#else
    vec3 weight = normal * normal;
    return weight.x * textureLod(u_probes, vec3(at.xy, slab.x), 0.0).rgb
        + weight.y * textureLod(u_probes, vec3(at.xy, slab.y), 0.0).rgb
        + weight.z * textureLod(u_probes, vec3(at.xy, slab.z), 0.0).rgb;
#endif
}

// The two nearest of a hall's sconces, which hang on either side of the middle of each bay, on both long walls.
vec3 sconce_light(vec3 p, vec3 normal) {
#if SCONCES
    float along = mod(p.x + 0.5 * BAY_M, BAY_M) - 0.5 * BAY_M;
    float side = p.z < 0.0 ? -1.0 : 1.0;
    float sum = 0.0;
    for (float end = -1.0; end <= 1.0; end += 2.0) {
        vec3 to_sconce = vec3(ARCH_X_M * end - along, SCONCE_YZ_M.x - p.y, SCONCE_YZ_M.y * side - p.z);
        float wrapped = 0.3 + 0.7 * lambert(normal, unit(to_sconce));
        sum += wrapped * SCONCE_POWER / (dot(to_sconce, to_sconce) + SCONCE_RADIUS_M2);
    }
    return u_sconces * sum;
#else
    return vec3(0.0);
#endif
}

vec3 to_fill_lamp(vec3 p) {
    return unit(vec3(-3.0 - p.x, 6.0, -p.z));
}

// A warm fill from overhead, for what is polished and pale. No such lamp hangs in the room.
vec3 fill_light(vec3 p, vec3 normal) {
    return LAMPLIGHT * u_lamp * saturate(0.8 * dot(normal, to_fill_lamp(p)) + 0.2);
}

struct Ambient {
    vec3 sky;
    vec3 indirect;
};

Ambient ambient_at(vec3 p, vec3 normal, vec3 silk) {
    vec3 sources = probe(p, normal);
    float cove_falloff = step(COVE_M - 0.02, p.y) * exp(COVE_FADE_PER_M * (COVE_M - max(p.y, COVE_M)));
    vec3 cove = u_cove * cove_falloff * (0.7 - 0.5 * normal.y);
    vec3 flat_light = u_flat_light * (0.6 + 0.25 * normal.y + 0.15 * normal.x - 0.1 * normal.z);
    vec3 bounce = (sources.g * PALE_BOUNCE + sources.b * silk) * u_bounce;
    return Ambient(sources.r * u_sky, bounce + cove + sconce_light(p, normal) + flat_light);
}
