// The body's baked normal map.
#include "include/math.glsl"
#include "car/constants.glsl"

uniform sampler2D u_normal_map;
uniform float u_baked_normals;
uniform mat4 u_world_from_model;

// The map is laid out by the rays that meshed the body (src/scenes/car/content/coupe/shell.rs).
vec3 body_normal(vec3 p, vec3 mesh_normal, vec2 mesh_uv) {
#if FINE
    float spine_x = clamp(p.x, SPINE_REAR_X, SPINE_FRONT_X);
    vec2 level = vec2(p.x - spine_x, abs(p.z) + 1e-6);
    float elevation = (atan(p.y - SPINE_Y, length(level)) - LOWEST_ELEVATION_RAD) / (0.5 * PI - LOWEST_ELEVATION_RAD);
    float along_spine = (spine_x - SPINE_REAR_X) / (SPINE_FRONT_X - SPINE_REAR_X);
    vec2 uv = vec2(elevation, 0.25 + 0.5 * along_spine + atan(level.x, level.y) / TAU);
#else
    vec2 uv = mesh_uv;
#endif
    vec3 normal = textureLod(u_normal_map, uv, 0.0).xyz;
    normal = mat3(u_world_from_model) * vec3(normal.xy, p.z < 0.0 ? -normal.z : normal.z);
    return unit(mix(mesh_normal, normal, u_baked_normals));
}
