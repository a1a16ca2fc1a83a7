// For the vertices of what is under water: seen through the surface, mirrored in its underside, or from within.
#include "include/view.glsl"
#include "include/water.glsl"
#include "pool/medium.glsl"

// One unless the eye is in the air and looks through the surface.
uniform float u_index;

// What scatters into the path through the water, and that path's length.
out vec4 v_fog;

vec4 project_sunk(vec3 position) {
    vec3 seen = position, entry = u_eye;
    if (u_eye.y > 0.0) {
        seen = apparent_position(position, u_eye, u_index);
        entry = mix(u_eye, seen, u_eye.y / (u_eye.y - min(seen.y, 0.0)));
    }
    v_fog = vec4(scattered_light(entry, position), distance(entry, position));
    return project(seen);
}
