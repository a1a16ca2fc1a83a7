// Mist that rises from the warm water: a march through a low layer of drifting wisps, lit by the lanterns' baked
// light, by the basin below it, and by the moon through its shadow map. It is thin, so it adds light and hides none.
#include "include/ray.glsl"
#include "pool/court_light.glsl"

uniform sampler2D u_depth;
uniform sampler3D u_light_volume;
uniform float u_time;
uniform float u_density;
uniform float u_basin_lamps;

in vec2 v_uv;
out vec4 frag_color;

const int STEPS = 10;
const vec3 LAYER_MIN = vec3(FLOOR_MIN.x, 0.0, FLOOR_MIN.y);
const vec3 LAYER_MAX = vec3(FLOOR_MAX.x, 1.3, FLOOR_MAX.y);
// In the thickest wisps, and how fast that falls with height and with the distance from the water.
const float SCATTERING_PER_M = 0.06;
const float THINNING_PER_M_UP = 2.6;
const float THINNING_PER_M_OUT = 0.3;
const float WISP_M = 1.3;
const vec2 DRIFT_M_S = vec2(0.16, 0.07);
// Right before the lens it would only fog the picture.
const vec2 FADE_IN_M = vec2(1.0, 5.0);
const float BASIN_GLOW = 0.16;

// Wisps lean with the breeze as they rise.
float density(vec3 position) {
    vec2 p = (position.xz - DRIFT_M_S * (u_time + 6.0 * position.y)) / WISP_M;
    float wisps = ease(0.35, 0.85, 0.65 * value_noise(p, 1u) + 0.35 * value_noise(2.7 * p + 3.0 * position.y, 2u));
    return wisps * exp(-THINNING_PER_M_UP * position.y - THINNING_PER_M_OUT * distance_to_basin(position.xz));
}

vec3 light_at(vec3 position) {
    vec4 lanterns = textureLod(u_light_volume, (position - LIT_MIN) / LIT_SIZE, 0.0);
    vec3 warm = AMBER * u_lanterns * (length(lanterns.xyz) + lanterns.w);
    vec3 from_below = AQUA * BASIN_GLOW * u_basin_lamps * exp(-distance_to_basin(position.xz));
    return alight(position) * (warm + from_below) + SKY_BLUE * u_sky + moonlight(position, TO_MOON);
}

void main() {
    vec3 ray = unit(view_ray(v_uv));
    vec2 span_m = box_span(u_eye, ray, LAYER_MIN, LAYER_MAX);
    float start_m = max(span_m.x, FADE_IN_M.x);
    float step_m = max(min(span_m.y, distance_to_surface(u_depth, v_uv, ray)) - start_m, 0.0) / float(STEPS);
    float jitter = temporal_noise(gl_FragCoord.xy);
    vec3 sum = vec3(0.0);
    for (int i = 0; i < STEPS && step_m > 0.0; i++) {
        float along_m = start_m + (float(i) + jitter) * step_m;
        vec3 position = u_eye + ray * along_m;
        sum += light_at(position) * density(position) * ease(FADE_IN_M.x, FADE_IN_M.y, along_m);
    }
    frag_color = vec4(u_density * SCATTERING_PER_M * step_m * sum, 0.0);
}
