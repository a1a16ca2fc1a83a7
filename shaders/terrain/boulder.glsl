// One mesh makes every boulder: each copy is turned at random, and then flattened.
#include "include/mesh.glsl"
#include "include/view.glsl"
#include "terrain/props.glsl"

const vec3 PROPORTIONS = vec3(1.5, 0.88, 1.2);
// How far its middle stands over the ground, in radii.
const float STANDING = 0.16;

// The first prop of this draw, and the angular radius at which a boulder has shrunk away.
uniform int u_first;
uniform float u_least_angle;

Prop this_boulder() {
    return prop_at(u_first + gl_InstanceID);
}

vec3 tumbled(vec3 v, Prop boulder) {
    v.xy = rotation(TAU * boulder.rank) * v.xy;
    v.yz = rotation(TAU * boulder.variety) * v.yz;
    return v;
}

vec3 turned(vec3 v, Prop boulder) {
    v.xz = rotation(TAU * 13.0 * boulder.variety) * v.xz;
    return v;
}

vec3 boulder_position(Prop boulder) {
    float least_m = u_least_angle * distance(boulder.foot, u_eye);
    float radius_m = boulder.size * smoothstep(1.0, 1.5, boulder.size / max(least_m, 1e-6));
    vec3 offset = turned(tumbled(a_position, boulder) * PROPORTIONS, boulder) + vec3(0.0, STANDING, 0.0);
    return boulder.foot + offset * radius_m;
}

vec3 boulder_normal(Prop boulder) {
    return unit(turned(tumbled(a_normal, boulder) / PROPORTIONS, boulder));
}
