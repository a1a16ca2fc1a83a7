// A layer of cloud over a round Earth.
#include "terrain/cloud_map.glsl"

const float CLOUD_DEPTH_M = 900.0;
// Smaller than the Earth's radius, to bring the layer down to the horizon sooner.
const float CLOUD_CURVE_M = 1.5e6;
const float CLOUD_FADE_M = 50000.0;

// How far a ray that climbs at `y` goes to rise `rise_m` over the curved ground.
float distance_to_layer(float y, float rise_m) {
    return 2.0 * rise_m / (y + sqrt(y * y + 2.0 * rise_m / CLOUD_CURVE_M));
}

// By how much the noise exceeds the threshold, and how that changes towards the east.
vec2 cloud_excess(vec2 uv, float level, float lod) {
    vec4 billows = textureLod(u_cloud, uv, lod), wisps = textureLod(u_cloud, uv * 3.7 + 0.012 * level, lod + 1.5);
    float excess = billows.r + 0.26 * (wisps.g - 0.5) - u_cloud_threshold;
    return vec2(excess, 0.5 * (billows.b - 0.5) + 0.3 * (wisps.b - 0.5));
}

// The clouds along a ray, in CLOUD_SLICES slices from their flat base to their domed tops: radiance and opacity.
vec4 clouds(vec3 eye, vec3 direction, float pixel_angle, float jitter) {
    // The layer stays overhead however high the eye goes.
    float y = max(direction.y, 0.0), rise_m = max(CLOUD_BASE_M - eye.y, 700.0);
    float base_m = distance_to_layer(y, rise_m);
    float footprint_m = base_m * pixel_angle * inversesqrt(y + 0.02);
    float lod = log2(footprint_m * float(textureSize(u_cloud, 0).x) / CLOUD_PERIOD_M);

    // Far clouds towards the sun see it higher than the eye does.
    float mu = u_key_direction.y + base_m * dot(direction.xz, u_key_direction.xz) / (1e3 * GROUND_KM);
    float high = max(u_key_direction.y, 0.0), glare = henyey_greenstein(dot(direction, u_key_direction), 0.6);
    vec3 direct = key_light(CLOUD_BASE_M, mu) * (0.1 + 0.16 * high + 0.35 * glare);
    vec3 ambient = probe(PROBE_SHADED_AIR) * vec3(1.05, 0.87, 0.72);

    float lit = 0.0, clear = 1.0;
    for (int slice = 0; slice < CLOUD_SLICES; slice++) {
        float level = (float(slice) + (slice > 0 ? jitter - 0.5 : 0.0)) / float(CLOUD_SLICES);
        vec2 xz = eye.xz + direction.xz * distance_to_layer(y, rise_m + CLOUD_DEPTH_M * level);
        vec2 excess = cloud_excess(cloud_uv(xz), level, lod);
        float thickness = excess.x - 0.4 * level * (0.4 + level), opacity = smoothstep(0.0, 0.16, thickness);
        float reaching = exp(-12.0 * max(0.8 * thickness + 0.55 * excess.y * u_key_direction.x + 0.02, 0.0));
        lit += clear * opacity * (reaching + high * (0.6 + level));
        clear *= 1.0 - opacity;
    }
    float opacity = 1.0 - clear;
    return vec4(direct * lit + ambient * opacity, opacity) * exp(-base_m / CLOUD_FADE_M) * smoothstep(0.0, 0.06, y);
}
