// The court as a cube map, corrected for parallax against the box of its arcades.
#include "include/environment.glsl"
#include "pool/constants.glsl"

uniform samplerCube u_environment;
uniform float u_parallax;

const vec3 COURT_MIN = vec3(-ARCADE_X, 0.0, ARCADE_NORTH_Z);
const vec3 COURT_MAX = vec3(ARCADE_X, 12.0, ARCADE_SOUTH_Z);

// The direction in which the probe sees the point where a ray leaves the box.
vec3 probe_direction(vec3 origin, vec3 direction) {
    vec3 inside = clamp(origin, COURT_MIN, COURT_MAX);
    return mix(direction, box_projected(inside, direction, COURT_MIN, COURT_MAX, PROBE_POSITION), u_parallax);
}

vec3 environment(vec3 origin, vec3 direction, float roughness) {
    return prefiltered(u_environment, probe_direction(origin, direction), roughness);
}

// The map holds the court with its lanterns alight. Before they are, this much of that is left.
float environment_share(float alight) {
    return mix(0.1, 1.0, min(alight, 1.0));
}
