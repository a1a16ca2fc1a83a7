// Adds one jittered frame to the history: a running mean, in which a sample counts by how near it fell to the pixel.
// Alpha holds the sum of the weights.
#include "include/math.glsl"

uniform sampler2D u_picture;
uniform sampler2D u_trust;
uniform sampler2D u_history;
uniform vec2 u_picture_size;
uniform vec2 u_viewport;
// How far this frame was shifted, in its own pixels.
uniform vec2 u_jitter_px;
// The most that the history may weigh, against a sample at the pixel's very centre.
uniform float u_kept_weight;

in vec2 v_uv;
in vec2 v_pixel;
out vec4 frag_color;

// The weight of a sample is (1 - d^2 / r^2)^2 at d pixels from the centre: nearly a Gaussian, and cheaper.
// In motion only a few frames count, so each reaches a little further.
const float FILTER_RADIUS_PX = MOVING == 1 ? 0.9 : 0.8;
// A pixel that no sample has come near must take what there is. At rest it can wait for one.
const float LEAST_WEIGHT = MOVING == 1 ? 0.01 : 0.001;
// Where the history is doubtful every pixel takes this much more, or the samples would show as a grid of dots.
const float DISTRUSTED_WEIGHT = 0.5;
// With less than this in the history, the frame is enlarged smoothly instead of giving its nearest sample.
const float ENOUGH_WEIGHT = 0.25;

// Catmull and Rom's cubic from five bilinear taps (Jimenez 2016). A single tap would blur a little more in each frame.
vec4 history_at(vec2 uv) {
    vec2 center = floor(uv * u_viewport - 0.5) + 0.5;
    vec2 t = uv * u_viewport - center;
    vec2 before = -0.5 * t * (1.0 - t) * (1.0 - t);
    vec2 after = -0.5 * t * t * (1.0 - t);
    vec2 middle = 1.0 - before - after;
    vec2 at = (center + t * (0.5 + t * (2.0 - 1.5 * t)) / middle) / u_viewport;
    vec2 low = (center - 1.0) / u_viewport, high = (center + 2.0) / u_viewport;
    vec4 weights = vec4(before.x, after.x, before.y, after.y) * middle.yyxx;
    vec4 nearest = textureLod(u_history, at, 0.0);
    vec3 sum = nearest.rgb * middle.x * middle.y
        + textureLod(u_history, vec2(low.x, at.y), 0.0).rgb * weights.x
        + textureLod(u_history, vec2(high.x, at.y), 0.0).rgb * weights.y
        + textureLod(u_history, vec2(at.x, low.y), 0.0).rgb * weights.z
        + textureLod(u_history, vec2(at.x, high.y), 0.0).rgb * weights.w;
    return vec4(saturate(sum / (middle.x * middle.y + dot(weights, vec4(1.0)))), nearest.a);
}

void main() {
    vec2 in_picture = v_uv * u_picture_size + u_jitter_px;
    vec2 nearest = clamp(floor(in_picture), vec2(0.0), u_picture_size - 1.0);
    vec2 to_sample = nearest + 0.5 - in_picture;
    vec2 miss = to_sample * u_viewport / (u_picture_size * FILTER_RADIUS_PX);
    float nearness = square(max(1.0 - dot(miss, miss), 0.0));

#if MOVING
    vec4 trust = texelFetch(u_trust, ivec2(nearest), 0);
    vec4 history = history_at(v_uv + trust.xy);
#else
    vec4 trust = vec4(0.0, 0.0, 1.0, 1.0);
    vec4 history = texelFetch(u_history, min(ivec2(v_pixel), textureSize(u_history, 0) - 1), 0);
#endif
    float old_weight = min(history.a, u_kept_weight * trust.z);
    float weight = nearness + LEAST_WEIGHT + DISTRUSTED_WEIGHT * square(1.0 - trust.z);
    vec2 tap = in_picture + to_sample * saturate(old_weight / ENOUGH_WEIGHT) * nearness / weight;
    vec3 now = textureLod(u_picture, tap / u_picture_size, 0.0).rgb;

    vec3 believed = clamp(history.rgb, now - trust.w, now + trust.w);
    frag_color = vec4(mix(believed, now, weight / (old_weight + weight)), old_weight + weight);
}
