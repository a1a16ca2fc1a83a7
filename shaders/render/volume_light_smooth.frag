// Averages the march's noise over three by three rays, and enlarges it if asked to. A ray that ends at another depth
// than this pixel's counts for little, so a beam stays off what stands before it (Kopf et al. 2007).
#include "include/view.glsl"

// Light, and in alpha the depth at which its ray ended.
uniform sampler2D u_marched;
uniform sampler2D u_depth;

in vec2 v_uv;
in vec2 v_pixel;
out vec4 frag_color;

// Between the march's texels, the box of three reaches into a fourth.
const int SIDE = 3 + ENLARGE;
// A ray counts half when its depth is off by this share of the nearer of the two.
const float DEPTH_TOLERANCE = 0.08;
// Unless it is enlarged, a texel on a silhouette covers things at several depths. It takes the mean of the light before
// four of them, which makes the edge soft and even where one would make it step.
const int DEPTHS = ENLARGE == 1 ? 1 : 4;
const vec2 DEPTH_OFFSETS[4] = vec2[4](vec2(1.0, 3.0), vec2(3.0, -1.0), vec2(-1.0, -3.0), vec2(-3.0, 1.0));

// It never reaches zero, so a thing too thin for any ray to have hit takes the light of the most alike.
float depth_weight(float depth_m, float other_m) {
    return 1.0 / (1.0 + square((depth_m - other_m) / (DEPTH_TOLERANCE * min(depth_m, other_m))));
}

void main() {
    ivec2 size = textureSize(u_marched, 0);
    vec2 center = ENLARGE == 1 ? v_uv * vec2(size) - 0.5 : floor(v_pixel);
    float depths_m[DEPTHS];
    vec4 sums[DEPTHS];
    for (int i = 0; i < DEPTHS; i++) {
        vec2 offset = ENLARGE == 1 ? vec2(0.0) : DEPTH_OFFSETS[i] / (8.0 * vec2(size));
        depths_m[i] = linear_depth(textureLod(u_depth, v_uv + offset, 0.0).r);
        sums[i] = vec4(0.0);
    }
    ivec2 first = ivec2(floor(center)) - 1;
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            ivec2 texel = first + ivec2(x, y);
            vec4 ray = texelFetch(u_marched, clamp(texel, ivec2(0), size - 1), 0);
            vec2 covered = min(2.0 - abs(vec2(texel) - center), 1.0);
            for (int i = 0; i < DEPTHS; i++) {
                sums[i] += vec4(ray.rgb, 1.0) * (covered.x * covered.y * depth_weight(depths_m[i], ray.a));
            }
        }
    }
    vec3 light = vec3(0.0);
    for (int i = 0; i < DEPTHS; i++) {
        light += sums[i].rgb / sums[i].a;
    }
    frag_color = vec4(light / float(DEPTHS), 1.0);
}
