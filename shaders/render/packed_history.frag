// Adds one jittered frame to a packed history. A fragment is a block of four pixels, so a vec4 is one value for each.
#include "include/math.glsl"
#include "render/packed.glsl"

uniform sampler2D u_frame;
uniform sampler2D u_trust;
uniform sampler2D u_picture;
uniform sampler2D u_lumas;
uniform vec2 u_block_size_uv;
// The history's size in pixels, and the frame's.
uniform vec2 u_size;
uniform vec2 u_frame_size;
// A block's width in the frame's pixels.
uniform vec2 u_samples_per_block;
// How far this frame was shifted, in its own pixels.
uniform vec2 u_jitter_px;
// What the history weighs against a sample at a pixel's very centre. Zero after a cut.
uniform float u_history_weight;

layout(location = 0) out vec4 frag_color;
layout(location = 1) out vec4 frag_lumas;

const float FILTER_RADIUS_PX = 0.9;
const float DOUBT_WEIGHT = 1.0;
const float TOLERANCE = 0.25;
const float LEAST_TOLERANCE = 1.0 / 255.0;
const float COLOR_KEPT = 0.7;
const float WEIGHT_SCALE = 1.0;
const float SURPRISE = 0.0;

// The old luma of the four pixels from `first` on. Four texels hold four by four values, which is enough for a parabola
// through three in each direction. A straight line between two would blur a little more in each frame.
vec4 old_lumas(vec2 first) {
    vec2 block = floor(0.5 * first);
    vec2 t = first - 2.0 * block;
    vec2 w0 = 0.5 * (t - 1.0) * (t - 2.0), w1 = t * (2.0 - t), w2 = 0.5 * t * (t - 1.0);
    vec2 low = (block + 0.5) * u_block_size_uv, high = low + u_block_size_uv;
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

void main() {
    vec2 center = gl_FragCoord.xy * u_samples_per_block + u_jitter_px - 0.5;
    vec2 corner = floor(center);
    ivec2 low = ivec2(max(corner, 0.0)), high = ivec2(min(corner + 1.0, u_frame_size - 1.0));
    low = min(low, high);
    vec3 a = texelFetch(u_frame, low, 0).rgb, b = texelFetch(u_frame, ivec2(high.x, low.y), 0).rgb;
    vec3 c = texelFetch(u_frame, ivec2(low.x, high.y), 0).rgb, d = texelFetch(u_frame, high, 0).rgb;
    vec4 samples = vec4(luma(a), luma(b), luma(c), luma(d));

    vec3 trust = textureLod(u_trust, 2.0 * gl_FragCoord.xy / u_size, 0.0).xyz;
    float kept = u_history_weight > 0.0 ? trust.z : 0.0;
    vec2 before = gl_FragCoord.xy + 0.5 * trust.xy * u_size;

    vec2 t = center - corner;
    vec3 color = mix(mix(a, b, t.x), mix(c, d, t.x), t.y);
    vec3 least = min(min(a, b), min(c, d)), most = max(max(a, b), max(c, d));
    vec3 old_color = textureLod(u_picture, before * u_block_size_uv, 0.0).rgb;
    frag_color = vec4(mix(color, clamp(old_color, least, most), COLOR_KEPT * kept), 1.0);

    vec4 places = t.xxyy + vec4(-0.25, 0.25, -0.25, 0.25) * u_samples_per_block.xxyy;
    vec4 nearest = step(0.5, places);
    vec4 miss = (places - nearest) * (2.0 / FILTER_RADIUS_PX) / u_samples_per_block.xxyy;
    miss *= miss;
    vec4 nearness = max(1.0 - miss.xyxy - miss.zzww, 0.0);
    nearness *= nearness;
    vec4 smooth_lumas = bilinear(samples, clamp(places, 0.0, 1.0));
    vec4 sharp_lumas = bilinear(samples, nearest);

    float darkest = luma(least), brightest = luma(most);
    float tolerance = TOLERANCE * (brightest - darkest) + LEAST_TOLERANCE;
    vec4 old = clamp(old_lumas(2.0 * before - 1.0), darkest - tolerance, brightest + tolerance);
    vec4 gathered = mix(old, sharp_lumas, nearness / (nearness + WEIGHT_SCALE * u_history_weight + 1e-3));
    frag_lumas = mix(smooth_lumas, gathered, kept);
}
