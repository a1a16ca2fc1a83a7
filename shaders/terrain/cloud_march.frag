// Marches a ray through the heaps of cloud: Beer's law along it, and at each point a few steps towards the light.
#include "terrain/aerial.glsl"
#include "terrain/heap_shape.glsl"

// A step in cloud is STEP_SHARE (distance + NEAR_M) / steps, so it stays about as many pixels long.
const float STEP_SHARE = 0.8;
const float NEAR_M = 700.0;
// A stride through clear air, for a field of -1: through the billows, and where there is no cover for them.
const float BILLOW_STRIDE_M = 420.0;
const float COVER_STRIDE_M = 1500.0;
// The most that billows and wisps add to the field.
const float BILLOW_REACH = 0.36 * BILLOW_WEIGHT;
const float WISP_REACH = 0.4 * WISP_WEIGHT;
// A ray that keeps less than this of its light has ended.
const float DARK = 0.02;
// Most of the light that leaves a cloud comes from about this deep in its field.
const float LIT_FIELD = 0.5 * EDGE_WIDTH;

// The steps towards the light: where each is read, and how long it counts.
const int LIGHT_STEPS = SHADING + 1;
const vec3 LIGHT_AT_M = SHADING == 0 ? vec3(90.0, 0.0, 0.0) : vec3(18.0, 90.0, 280.0);
const vec3 LIGHT_SPAN_M = SHADING == 0 ? vec3(200.0, 0.0, 0.0) : vec3(42.0, 95.0, 170.0);
// Multiple scattering as further orders that are dimmed less (Wrenninge et al. 2013): their extinctions and shares.
const vec3 ORDER_EXTINCTION = vec3(1.0, 0.36, 0.1);
const vec3 ORDER_SHARE = vec3(0.4, 1.15, 0.24);
const vec3 ORDER_ANISOTROPY = vec3(0.7, 0.2, 0.0);
// The share of the sky's light at the base and at the top, and how much of it the hollows between billows lose.
const vec2 AMBIENT_RAMP = vec2(0.3, 1.0);
const float HOLLOW_SHADE = 1.5;
// The hollows between wisps and between tatters count this much, and the key light loses this share as well.
const vec2 FINE_HOLLOWS = vec2(1.1, 0.6);
const float KEY_IN_HOLLOWS = 0.55;
// Clouds take this share of the land's fill light, which is a cheat, and this share of the glow round a low sun.
const float FILL_SHARE = 0.4;
const float GLOW_SHARE = 0.25;
// The mountains hide a light on the horizon up to this height, and a higher one up to this much less for each sine.
const vec2 MOUNTAIN_SHADOW_M = vec2(720.0, 6000.0);
const float PENUMBRA_M = 220.0;

uniform sampler3D u_billows;
uniform int u_steps;
#if BOUNDED
uniform sampler2D u_depth;
#endif

in vec2 v_uv;
layout(location = 0) out vec4 frag_color;
layout(location = 1) out vec4 frag_distances;

// What a ray has gathered. Each sum is weighed by the share of the ray's light that comes from there.
struct Gathered {
    float transmittance;
    float key;
    float sky;
    float distance_m;
    float first_m;
};

float billow(vec3 position, float repeats) {
    return textureLod(u_billows, vec3(cloud_uv(position.xz), position.y / CLOUD_PERIOD_M) * repeats, 0.0).r - 0.5;
}

// `cover` is that of the point itself, which serves for the near steps too.
float optical_depth_to_light(vec3 position, float cover) {
    float depth = 0.0;
    for (int i = 0; i < LIGHT_STEPS; i++) {
        vec3 at = position + u_key.to_light * LIGHT_AT_M[i];
        float field = (i == 2 ? heap_cover(at.xz) : cover) - heap_profile(heap_level(at.y));
        if (i < 2) field += BILLOW_WEIGHT * billow(at, BILLOW_REPEATS);
        if (i == 0 && SHADING == 2) field += WISP_WEIGHT * billow(at, WISP_REPEATS);
        depth += heap_density(field) * LIGHT_SPAN_M[i];
    }
    return depth * heap_extinction(cover);
}

float over_mountains(float height_m) {
    float shadow_m = MOUNTAIN_SHADOW_M.x - MOUNTAIN_SHADOW_M.y * u_key.to_light.y;
    return smoothstep(-PENUMBRA_M, PENUMBRA_M, height_m - shadow_m);
}

// The share of the last step that lies deeper in the cloud than its light comes from. Lit where the step happens to
// end, a cloud would show the jitter as grain.
float overshoot(float last_field, float field) {
    return saturate((field - LIT_FIELD) / max(field - last_field, 1e-4)) * step(last_field, LIT_FIELD);
}

Gathered march(vec3 direction, vec2 span_m, float jitter) {
    float cos_angle = dot(direction, u_key.to_light);
    vec3 orders = ORDER_SHARE * vec3(henyey_greenstein(cos_angle, ORDER_ANISOTROPY.x),
        henyey_greenstein(cos_angle, ORDER_ANISOTROPY.y), henyey_greenstein(cos_angle, ORDER_ANISOTROPY.z));
    Gathered ray = Gathered(1.0, 0.0, 0.0, 0.0, span_m.y);
    float per_step = 1.0 / float(u_steps);
    float along_m = span_m.x + jitter * STEP_SHARE * (span_m.x + NEAR_M) * per_step;
    float last_m = along_m, last_field = -1.0;
    for (int i = 0; i < u_steps && along_m < span_m.y && ray.transmittance > DARK; i++) {
        vec3 position = u_eye + direction * along_m;
        // Steps lengthen as they run out, so that the last one reaches the end.
        float hurry = square(square(float(i + 1) * per_step)) * (span_m.y - along_m) / float(u_steps - i);
        float step_m = max(STEP_SHARE * (along_m + NEAR_M) * per_step, hurry);
        float level = heap_level(position.y);
        float cover = heap_cover(position.xz);
        float bulk = cover - heap_profile(level);
        float billows = billow(position, BILLOW_REPEATS);
        float field = bulk + BILLOW_WEIGHT * billows;
        if (field > -WISP_REACH) {
            float wisps = billow(position, WISP_REPEATS);
            field += WISP_WEIGHT * wisps;
            float tatters = SHADING == 2 ? billow(position, TATTER_REPEATS) : 0.0;
            field += TATTER_WEIGHT * tatters;
            if (field > 0.0) {
                float depth = heap_extinction(cover) * heap_density(field) * min(step_m, span_m.y - along_m);
                float share = ray.transmittance * (1.0 - exp(-depth));
                float open = max(1.0 + HOLLOW_SHADE * (billows + dot(FINE_HOLLOWS, vec2(wisps, tatters))), 0.2);
                if (SHADING > 0) position -= direction * overshoot(last_field, field) * (along_m - last_m);
                float key = dot(orders, exp(-ORDER_EXTINCTION * optical_depth_to_light(position, cover)));
                ray.key += share * key * mix(1.0, open, KEY_IN_HOLLOWS) * over_mountains(position.y);
                ray.sky += share * mix(AMBIENT_RAMP.x, AMBIENT_RAMP.y, level) * open;
                ray.distance_m += share * along_m;
                ray.first_m = min(ray.first_m, along_m);
                ray.transmittance -= share;
            }
        } else {
            // The profile changes faster than the cover, so a steep ray takes shorter strides.
            float uncovered_m = (-bulk - BILLOW_REACH) * COVER_STRIDE_M * square(1.0 - abs(direction.y));
            step_m += max((-field - WISP_REACH) * BILLOW_STRIDE_M, uncovered_m) * mix(0.7, 1.0, jitter);
        }
        last_m = along_m;
        last_field = field;
        along_m += step_m;
    }
    return ray;
}

// Where a ray enters the layer, and where it leaves.
vec2 within_layer(vec3 direction) {
    vec2 crossings_m = (u_heap_layer - u_eye.y) / (abs(direction.y) < 1e-5 ? 1e-5 : direction.y);
    return clamp(vec2(min(crossings_m.x, crossings_m.y), max(crossings_m.x, crossings_m.y)), 0.0, HEAP_REACH_M);
}

#if BOUNDED
// The farthest in this texel. What is nearer keeps the cloud off by the depth test.
float land_depth_m() {
    vec2 corner = 0.3 / u_viewport;
    vec2 other = vec2(corner.x, -corner.y);
    float depth = max(max(textureLod(u_depth, v_uv + corner, 0.0).r, textureLod(u_depth, v_uv - corner, 0.0).r),
        max(textureLod(u_depth, v_uv + other, 0.0).r, textureLod(u_depth, v_uv - other, 0.0).r));
    return depth < 1.0 ? linear_depth(depth) : HEAP_REACH_M;
}
#endif

void main() {
    vec3 direction = unit(view_ray(v_uv));
    float depth_per_m = -(mat3(u_view_from_world) * direction).z;
    vec2 span_m = within_layer(direction);
#if BOUNDED
    span_m.y = min(span_m.y, land_depth_m() / depth_per_m);
#endif
    Gathered ray = march(direction, span_m, temporal_noise(gl_FragCoord.xy));
    float stopped = 1.0 - ray.transmittance;
    frag_color = vec4(0.0);
    frag_distances = vec4(0.0);
    if (stopped > 1e-4) {
        float mean_m = ray.distance_m / stopped;
        vec3 middle = u_eye + direction * mean_m;
        vec3 sky = mix(probe(PROBE_SHADED_AIR), probe(PROBE_AMBIENT), FILL_SHARE) + GLOW_SHARE * probe(PROBE_GLOW);
        vec3 radiance = (key_light(middle.y, u_key.to_light.y) * ray.key + sky * ray.sky) / stopped;
        vec3 transmittance, inscatter;
        aerial_perspective(middle, transmittance, inscatter);
        frag_color = through_air(radiance, transmittance, inscatter, middle) * min(stopped / (1.0 - DARK), 1.0);
        // A ray that no depth has cut may have gone through a mountain, and then its bulk decides.
        vec2 depths_km = vec2(BOUNDED == 1 ? ray.first_m : mean_m, mean_m) * depth_per_m * 1e-3;
        frag_distances = vec4(depths_km * frag_color.a, 0.0, 0.0);
    }
}
