// The high veil: a thin sheet of cloud over a round Earth, far above the heaps.
#include "terrain/heap_shape.glsl"

const float VEIL_M = 3400.0;
// Far cloud towards the sun sees it up to this much higher than the eye does, and that behind as much lower.
const float VEIL_TILT = 0.004;
// Smaller than the Earth's radius, to bring the sheet down to the horizon sooner.
const float VEIL_CURVE_M = 1.5e6;
const float VEIL_FADE_M = 60000.0;
// The sheet lies at least this far over the eye, and fades in up to this sine over the horizon.
const float LEAST_RISE_M = 700.0;
const float HORIZON_FADE = 0.06;
// The fine noise is this many times finer, and is read this many mip levels up.
const float FINE = 3.7;
const float FINE_LOD = 1.3;

// Thickness is the noise less its threshold. The sheet is opaque at this thickness, under a low sun and a high one.
const vec2 OPAQUE_THICKNESS = vec2(0.22, 0.6);
const float FINE_WEIGHT = 0.36;
// How much the coarse and the fine noise thicken the side away from the light.
const vec2 LEE_WEIGHTS = vec2(0.22, 0.165);
// The light's path through the sheet is a share of its thickness and a little more; then Beer's law.
const vec2 LIGHT_PATH = vec2(0.8, 0.02);
const float VEIL_EXTINCTION = 10.0;
// Stands in for multiple scattering, under a light at the zenith.
const float VEIL_GLOW = 0.9;
// The share of the key light that goes to the eye: always, under a high light, and by the phase function.
const vec3 SCATTERED = vec3(0.1, 0.08, 0.35);
const float VEIL_ANISOTROPY = 0.6;

uniform float u_veil_threshold;

// How far a ray that climbs at `y` goes to rise `rise_m` over the curved ground.
float distance_to_veil(float y, float rise_m) {
    return 2.0 * rise_m / (y + sqrt(y * y + 2.0 * rise_m / VEIL_CURVE_M));
}

// From two taps: the share of the key light that the sheet passes on, and its opacity.
vec2 veil_at(vec2 uv, float footprint_m) {
    float lod = log2(footprint_m * float(textureSize(u_cloud, 0).x) / CLOUD_PERIOD_M + 1e-6);
    vec4 coarse = textureLod(u_cloud, uv, lod), fine = textureLod(u_cloud, uv * FINE, lod + FINE_LOD);
    float thickness = coarse.r + FINE_WEIGHT * (fine.g - 0.5) - u_veil_threshold;
    // The side towards the light is brighter. The blue channel holds the change towards the east.
    float lee = dot(LEE_WEIGHTS, vec2(coarse.b, fine.b) - 0.5) * u_key.to_light.x;
    float passed = exp(-VEIL_EXTINCTION * max(LIGHT_PATH.x * thickness + lee + LIGHT_PATH.y, 0.0));
    float opaque = mix(OPAQUE_THICKNESS.x, OPAQUE_THICKNESS.y, saturate(3.0 * u_light_height));
    return vec2(passed + VEIL_GLOW * max(u_key.to_light.y, 0.0), smoothstep(0.0, opaque, thickness));
}

// Along a ray: premultiplied radiance, and opacity. `lights` come from sky.vert.
vec4 veil(vec3 eye, vec3 direction, float pixel_angle, mat3 lights) {
    float y = max(direction.y, 0.0);
    float away_m = distance_to_veil(y, max(VEIL_M - eye.y, LEAST_RISE_M));
    vec2 sheet = veil_at(cloud_uv(eye.xz + direction.xz * away_m), away_m * pixel_angle * inversesqrt(y + 0.02));
    float tilt = away_m * dot(direction.xz, u_key.to_light.xz) / (1e3 * GROUND_KM);
    float phase = henyey_greenstein(dot(direction, u_key.to_light), VEIL_ANISOTROPY);
    vec3 key = mix(lights[0], lights[1], saturate(0.5 + 0.5 * tilt / VEIL_TILT));
    vec3 direct = key * dot(SCATTERED, vec3(1.0, u_light_height, phase));
    float fade = exp(-away_m / VEIL_FADE_M) * smoothstep(0.0, HORIZON_FADE, y);
    return vec4(direct * sheet.x + lights[2], 1.0) * sheet.y * fade;
}
