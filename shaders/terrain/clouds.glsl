// Clouds over a round Earth: a flat base, and above it heaps that grow as the sun climbs.
#include "terrain/cloud_map.glsl"

// How high the heaps are under a low sun and under a high one.
const vec2 HEAP_HEIGHT_M = vec2(220.0, 950.0);
// Smaller than the Earth's radius, to bring the layer down to the horizon sooner.
const float CLOUD_CURVE_M = 1.5e6;
const float CLOUD_FADE_M = 50000.0;
// The fine noise is this many times finer.
const float FINE = 3.7;
// Few heaps reach higher than this share of the highest top.
const float SLICED_SHARE = 0.8;

// How far a ray that climbs at `y` goes to rise `rise_m` over the curved ground.
float distance_to_layer(float y, float rise_m) {
    return 2.0 * rise_m / (y + sqrt(y * y + 2.0 * rise_m / CLOUD_CURVE_M));
}

float cloud_lod(float footprint_m) {
    return log2(footprint_m * float(textureSize(u_cloud, 0).x) / CLOUD_PERIOD_M + 1e-6);
}

// The base, from two taps: the share of the key light that it passes on, and its opacity.
vec2 cloud_base(vec2 uv, float lod) {
    vec4 coarse = textureLod(u_cloud, uv, lod), fine = textureLod(u_cloud, uv * FINE, lod + 1.5);
    float thickness = coarse.r + 0.26 * (fine.g - 0.5) - u_cloud_threshold;
    // The side towards the light is brighter. The blue channel holds the change towards the east.
    float lee = (0.275 * (coarse.b - 0.5) + 0.165 * (fine.b - 0.5)) * u_key_direction.x;
    float passed = exp(-12.0 * max(0.8 * thickness + lee + 0.02, 0.0));
    return vec2(passed + 0.45 * max(u_key_direction.y, 0.0), smoothstep(0.0, 0.16, thickness));
}

// Positive inside a heap. `level` runs from 0 at the base to 1 at the highest top.
float heap_thickness(vec2 uv, float level, float lod) {
    float puffs = textureLod(u_cloud, uv * FINE + 0.05 * level, lod + 1.9).a - 0.5;
    return textureLod(u_cloud, uv, max(lod, 1.0)).r + 0.34 * puffs - u_cloud_threshold - 0.04 - 0.3 * level * level;
}

// Marches on from `so_far`, the light and the opacity of the base. Clear air is crossed in strides as long as the
// noise's slope allows, and one step towards the light gives the shading.
vec2 add_heaps(vec2 so_far, vec2 base_uv, vec2 heading, float path_m, float footprint_m) {
    vec2 to_light = u_key_direction.xz * 150.0 / CLOUD_PERIOD_M;
    float least_m = path_m / float(2 * CLOUD_STEPS), lod = cloud_lod(max(footprint_m, 0.4 * least_m)), along_m = 0.0;
    for (int i = 0; i < CLOUD_STEPS && along_m < path_m && so_far.y < 0.99; i++) {
        vec2 uv = base_uv + heading * along_m / CLOUD_PERIOD_M;
        float level = along_m / path_m, thickness = heap_thickness(uv, level, lod);
        float step_m = least_m + max(-thickness, 0.0) * 2200.0;
        if (thickness > 0.0) {
            float shade = heap_thickness(uv + to_light, level + 0.2 * u_key_direction.y, lod);
            float light = exp(-18.0 * max(shade + 0.025, 0.0)) * (0.9 + level) + 0.38 * max(u_key_direction.y, 0.0);
            so_far += (1.0 - so_far.y) * (1.0 - exp(-0.16 * thickness * step_m)) * vec2(light, 1.0);
        }
        along_m += step_m;
    }
    return so_far;
}

// With too few steps to march: level slices of one tap each, blurred as far as they lie apart, and lit by their height.
vec2 add_slices(vec2 so_far, vec2 base_uv, vec2 heading, float path_m, float footprint_m) {
    float step_m = SLICED_SHARE * path_m / float(max(CLOUD_STEPS, 1));
    float lod = max(cloud_lod(max(footprint_m, 0.6 * step_m)), 1.0);
    vec2 stride = heading * step_m / CLOUD_PERIOD_M;
    float puffs = textureLod(u_cloud, (base_uv + stride) * FINE, cloud_lod(footprint_m) + 1.9).a - 0.5;
    for (int i = 0; i < CLOUD_STEPS; i++) {
        float slices_up = float(i) + 0.7, level = slices_up * step_m / path_m;
        float cover = textureLod(u_cloud, base_uv + slices_up * stride, lod).r;
        float thickness = cover + 0.2 * puffs - u_cloud_threshold + 0.01 - 0.3 * level * level;
        float light = (0.45 + 0.7 * puffs) * (0.9 + level) + 0.38 * max(u_key_direction.y, 0.0);
        so_far += (1.0 - so_far.y) * smoothstep(0.0, 0.06, thickness) * vec2(light, 1.0);
    }
    return so_far;
}

// The clouds along a ray: premultiplied radiance, and opacity. `lights` come from sky.vert.
vec4 clouds(vec3 eye, vec3 direction, float pixel_angle, mat3 lights) {
    // The layer stays overhead however high the eye goes.
    float y = max(direction.y, 0.0), rise_m = max(CLOUD_BASE_M - eye.y, 700.0);
    float base_m = distance_to_layer(y, rise_m), footprint_m = base_m * pixel_angle * inversesqrt(y + 0.02);
    vec2 uv = cloud_uv(eye.xz + direction.xz * base_m), base = cloud_base(uv, cloud_lod(footprint_m));
    vec2 cloud = vec2(base.x, 1.0) * base.y;
#if CLOUD_STEPS > 0
    float height_m = mix(HEAP_HEIGHT_M.x, HEAP_HEIGHT_M.y, smoothstep(0.1, 0.5, u_light_height));
    float path_m = distance_to_layer(y, rise_m + height_m) - base_m;
#if CLOUD_STEPS <= 6
    cloud = add_slices(cloud, uv, direction.xz, path_m, base_m * pixel_angle);
#else
    if (y > 0.0) cloud = add_heaps(cloud, uv, direction.xz, path_m, base_m * pixel_angle);
#endif
#endif
    float tilt = base_m * dot(direction.xz, u_key_direction.xz) / (1e3 * GROUND_KM);
    float glare = henyey_greenstein(dot(direction, u_key_direction), 0.6);
    vec3 key = mix(lights[0], lights[1], saturate(0.5 + 0.5 * tilt / CLOUD_TILT));
    vec3 direct = key * (0.1 + 0.08 * u_light_height + 0.35 * glare), ambient = lights[2];
    return vec4(direct * cloud.x + ambient * cloud.y, cloud.y) * exp(-base_m / CLOUD_FADE_M) * smoothstep(0.0, 0.06, y);
}
