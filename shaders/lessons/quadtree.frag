// The land's colour. Each pixel takes its normal from the land itself, so the light does not change with the level.
#include "include/lighting.glsl"
#include "include/quadtree.glsl"
#include "include/view.glsl"
#include "include/water.glsl"
#include "lessons/quadtree.glsl"
#include "lessons/sky.glsl"

in vec3 v_position;
out vec4 frag_color;

const int OCTAVES = 7;
const vec3 SAND = vec3(0.62, 0.44, 0.27);
const vec3 SCRUB = vec3(0.1, 0.15, 0.06);
const vec3 ROCK = vec3(0.52, 0.26, 0.14);
const vec3 CHALK = vec3(0.72, 0.6, 0.48);
const vec3 SHALLOWS = vec3(0.08, 0.42, 0.38);
const vec3 DEEP = vec3(0.005, 0.07, 0.13);
const float BEACH_M = 12.0;
const float SHELF_M = 70.0;
const vec2 CHALK_M = vec2(190.0, 330.0);
// The slopes between which scrub gives way to rock.
const vec2 STEEP = vec2(0.45, 1.1);
// Of the sky's light, what reaches level ground between the hills. A slope gets less.
const float SKY_SHARE = 0.85;
const float HAZE_M = 8000.0;
// The levels take these colours in turn. The legend reads them here.
const vec3 RED = vec3(0.7, 0.1, 0.06);
const vec3 AMBER = vec3(0.8, 0.5, 0.1);
const vec3 TEAL = vec3(0.05, 0.4, 0.35);
const vec3 BLUE = vec3(0.1, 0.16, 0.5);
const vec3 LEVEL_COLORS[4] = vec3[](RED, AMBER, TEAL, BLUE);

void main() {
    vec3 here = land(v_position.xz, OCTAVES);
    vec3 ray = unit(v_position - u_eye);
    vec3 normal = normal_from_slope(here.yz);
    vec3 albedo = mix(SCRUB, ROCK, ease(STEEP.x, STEEP.y, length(here.yz)));
    albedo = mix(mix(SAND, albedo, ease(0.0, 2.0 * BEACH_M, here.x)), CHALK, ease(CHALK_M.x, CHALK_M.y, here.x));
    vec3 light = albedo * (u_sun.color * lambert(normal, u_sun.to_light) + SKY_SHARE * normal.y * ambient(normal));

    vec3 sea = mix(SHALLOWS, DEEP, ease(0.0, -SHELF_M, here.x));
    sea = mix(sea, sky(reflect(ray, vec3(0.0, 1.0, 0.0))), fresnel(WATER_F0, -ray.y));
    light = mix(light, sea, ease(0.5, -0.5, here.x));
#if LEVELS
    vec2 in_tile = (v_position.xz - u_tile.xy) / u_tile.z;
    vec2 to_edge_px = min(in_tile, 1.0 - in_tile) / (fwidth(in_tile) + 1e-6);
    vec3 color = LEVEL_COLORS[int(log2(u_tile.z) + 0.5) % 4];
    light = mix(vec3(1.5), color * (0.35 + light.g * 2.0), saturate(min(to_edge_px.x, to_edge_px.y)));
#endif
    // The haze is complete where the tiles end.
    float distance_m = distance(v_position, u_eye);
    float clear = exp(-distance_m / HAZE_M) * ease(VIEW_DISTANCE_M, 0.6 * VIEW_DISTANCE_M, distance_m);
    frag_color = vec4(mix(mix(haze(ray), ambient(vec3(0.0, 1.0, 0.0)), clear), light, clear), 1.0);
}
