// Shafts of light in the water: a march along the view ray through the caustics, drawn out downwards.
#include "include/hash.glsl"
#include "include/view.glsl"

uniform sampler2D u_depth;
uniform sampler2D u_caustic_tile;
uniform float u_density;

in vec2 v_uv;
out vec4 frag_color;

const float REACH_M = 4.0;
const float SHAFT_TILE_M = 7.2;
// The shafts lean away from the portal.
const vec2 LEAN = vec2(0.15, 0.45);

void main() {
    vec3 ray = unit(view_ray(v_uv));
    float end_m = linear_depth(textureLod(u_depth, v_uv, 0.0).r) / -(mat3(u_view_from_world) * ray).z;
    float step_m = min(end_m, REACH_M) / float(STEPS), jitter = pixel_noise(gl_FragCoord.xy), sum = 0.0;
    for (int i = 0; i < STEPS; i++) {
        float along_m = (float(i) + jitter) * step_m;
        vec3 position = u_eye + ray * along_m;
        float focus = textureLod(u_caustic_tile, (position.xz + position.y * LEAN) / SHAFT_TILE_M, 1.0).r;
        sum += square(clamp(focus - 0.9, 0.0, 3.0)) * exp(0.8 * position.y - 0.3 * along_m);
    }
    frag_color = vec4(vec3(0.16, 0.62, 0.75) * u_density * sum * step_m, 1.0);
}
