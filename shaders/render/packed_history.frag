// Adds one jittered frame to a packed history. A fragment is a block of four pixels, so a vec4 is one value for each.
#include "include/math.glsl"
#include "render/packed.glsl"

uniform sampler2D u_frame;
uniform sampler2D u_trust;
uniform sampler2D u_picture;
uniform sampler2D u_lumas;

in vec2 v_pixel, v_in_frame, v_trust_uv;
flat in vec2 v_last_sample, v_size, v_block_uv, v_samples_per_pixel;
flat in float v_history_weight;
// Alpha is how far the history was trusted.
layout(location = 0) out vec4 frag_color;
layout(location = 1) out vec4 frag_lumas;

// The weight of a sample is (1 - d^2 / r^2)^2 at d pixels from the centre. With a narrower filter, some pixels would
// follow a change at once and their neighbours late, and a moving edge of light would show as a comb.
const float FILTER_RADIUS_PX = 1.6;
// That filter blurs, so the slope between two samples is made steeper by this factor.
const float STEEPNESS = 1.4;
// Faint texture is also drawn away from the four samples' mean. Half as much at this contrast, as an edge would step.
const float SHARPENING = 0.7;
const float EDGE_CONTRAST = 0.1;
// The wider filter also brings each pixel more weight, which the history has to match.
const float HISTORY_GAIN = 2.1;
// What the smoothly enlarged frame weighs at least, and how much more where the history is doubtful.
const float LEAST_WEIGHT = 0.05;
const float DISTRUSTED_WEIGHT = 1.0;
// The history's luma may differ from the frame's by these shares: of the way to the darkest or the brightest sample,
// and of the contrast between those two.
const float RANGE_SHARE = 0.6;
const float CONTRAST_SHARE = 0.2;
// About the grade's dither.
const float LEAST_TOLERANCE = 1.0 / 255.0;
// Four samples often miss a thin line, so a history keeps this share of what lies beyond that, if it was trusted in the
// last frame too. Else it would keep the sparks that have passed.
const float OUTLIER_KEPT = 0.5;
// Where a whole block has changed by more than a share of its contrast and a thin line explain, the light has moved.
const float EXPLAINED_SHARE = 0.25;
const float THIN_LINE_CHANGE = 0.05;
// So much more halves the trust.
const float HALVING_CHANGE = 0.08;
const float COLOR_KEPT = 0.7;

// The old luma of the four pixels from `first` on. Four texels hold four by four values, which is enough for a parabola
// through three in each direction. A straight line between two would blur a little more in each frame.
vec4 old_lumas(vec2 first) {
    vec2 block = floor(0.5 * first);
    vec2 t = first - 2.0 * block;
    vec2 w0 = 0.5 * (t - 1.0) * (t - 2.0), w1 = t * (2.0 - t), w2 = 0.5 * t * (t - 1.0);
    vec2 low = (block + 0.5) * v_block_uv, high = low + v_block_uv;
    vec4 a = textureLod(u_lumas, low, 0.0), b = textureLod(u_lumas, vec2(high.x, low.y), 0.0);
    vec4 c = textureLod(u_lumas, vec2(low.x, high.y), 0.0), d = textureLod(u_lumas, high, 0.0);
    vec4 lower = w0.x * a + w1.x * vec4(a.y, b.x, a.w, b.z) + w2.x * b;
    vec4 upper = w0.x * c + w1.x * vec4(c.y, d.x, c.w, d.z) + w2.x * d;
    return w0.y * lower + w1.y * vec4(lower.zw, upper.xy) + w2.y * upper;
}

// Between four samples, at two places across (xy) and two places up (zw).
vec4 bilinear(vec4 samples, vec4 t) {
    vec4 rows = mix(samples.xxzz, samples.yyww, t.xyxy);
    return mix(rows.xyxy, rows.zwzw, t.zzww);
}

// `t` is the block's centre between the four `samples`, and `old` its history.
vec4 gathered_lumas(vec4 samples, vec2 t, vec4 old, float kept, float kept_before) {
    vec4 places = t.xxyy + vec4(-0.5, 0.5, -0.5, 0.5) * v_samples_per_pixel.xxyy;
    vec4 smooth_lumas = bilinear(samples, clamp(places, 0.0, 1.0));
    float darkest = min(min3(samples.xyz), samples.w), brightest = max(max3(samples.xyz), samples.w);
    float sharpening = SHARPENING / (1.0 + square((brightest - darkest) / EDGE_CONTRAST));
    vec4 sharp_lumas = bilinear(samples, clamp(0.5 + STEEPNESS * (places - 0.5), 0.0, 1.0));
    sharp_lumas += sharpening * (sharp_lumas - dot(samples, vec4(0.25)));
    vec4 miss = (places - step(0.5, places)) * (1.0 / (FILTER_RADIUS_PX * v_samples_per_pixel)).xxyy;
    miss *= miss;
    vec4 nearness = max(1.0 - miss.xyxy - miss.zzww, 0.0);

    float tolerance = CONTRAST_SHARE * (brightest - darkest) + LEAST_TOLERANCE;
    vec4 believed = clamp(old, mix(smooth_lumas, vec4(darkest), RANGE_SHARE) - tolerance,
                          mix(smooth_lumas, vec4(brightest), RANGE_SHARE) + tolerance);
    float change = abs(dot(old - smooth_lumas, vec4(0.25))) - EXPLAINED_SHARE * (brightest - darkest);
    kept /= 1.0 + max(change - THIN_LINE_CHANGE, 0.0) / HALVING_CHANGE;
    believed = mix(believed, old, OUTLIER_KEPT * kept * kept * kept_before * kept_before);

    float old_weight = HISTORY_GAIN * v_history_weight * kept;
    vec4 sharp_weight = nearness * nearness * kept;
    float smooth_weight = LEAST_WEIGHT + DISTRUSTED_WEIGHT * square(1.0 - kept);
    return (old_weight * believed + sharp_weight * sharp_lumas + smooth_weight * smooth_lumas)
        / (old_weight + sharp_weight + smooth_weight);
}

void main() {
    vec2 corner = floor(v_in_frame), t = v_in_frame - corner;
    ivec2 low = ivec2(clamp(corner, vec2(0.0), v_last_sample)), high = ivec2(min(corner + 1.0, v_last_sample));
    vec3 a = texelFetch(u_frame, low, 0).rgb, b = texelFetch(u_frame, ivec2(high.x, low.y), 0).rgb;
    vec3 c = texelFetch(u_frame, ivec2(low.x, high.y), 0).rgb, d = texelFetch(u_frame, high, 0).rgb;

    vec3 trust = textureLod(u_trust, v_trust_uv, 0.0).xyz;
    float kept = v_history_weight > 0.0 ? trust.z : 0.0;
    vec2 block_before = v_pixel + 0.5 * trust.xy * v_size;

    vec4 before = textureLod(u_picture, block_before * v_block_uv, 0.0);
    vec3 old_color = clamp(before.rgb, min(min(a, b), min(c, d)), max(max(a, b), max(c, d)));
    frag_color = vec4(mix(mix(mix(a, b, t.x), mix(c, d, t.x), t.y), old_color, COLOR_KEPT * kept), kept);
    vec4 samples = vec4(luma(a), luma(b), luma(c), luma(d));
    frag_lumas = gathered_lumas(samples, t, old_lumas(2.0 * block_before - 1.0), kept, before.a);
}
