// One face of one mip level of a prefiltered probe: the surroundings under a GGX lobe, for an eye that looks along the
// normal (Karis 2013). Level 0 is for a mirror, and only a copy. Alpha is filtered as the colour is.
#include "include/brdf.glsl"
#include "include/environment.glsl"
#include "include/view.glsl"

uniform samplerCube u_source;
uniform float u_level;
uniform int u_taps;

in vec2 v_uv;
out vec4 frag_color;

// The inverse of `roughness_level`.
float level_roughness() {
    return exp2((u_level - roughness_level(u_source, 1.0)) / LEVELS_PER_ROUGHNESS_OCTAVE);
}

// Two axes across a direction (Duff et al. 2017), and the direction.
mat3 basis_about(vec3 n) {
    float side = n.z < 0.0 ? -1.0 : 1.0;
    float a = -1.0 / (side + n.z), b = n.x * n.y * a;
    return mat3(1.0 + side * n.x * n.x * a, side * b, -side * n.x, b, side + n.y * n.y * a, -n.y, n);
}

// Each tap reads the level whose texels are as large as its share of the lobe, so a few taps miss nothing
// (Krivanek and Colbert 2008).
float source_level(float n_dot_h, float alpha, float share) {
    float tap_solid_angle = 4.0 * share / ggx_distribution(n_dot_h, alpha);
    float texel_solid_angle = 4.0 * PI / (6.0 * square(float(textureSize(u_source, 0).x)));
    return 0.5 * log2(tap_solid_angle / texel_solid_angle);
}

// The taps are spread as the facets are, so each is weighed by the rest of the BRDF: the share of its light that other
// facets let pass. A weight of n.l alone would make the lobe too narrow.
vec4 lobe_mean(vec3 normal, float alpha) {
    mat3 basis = basis_about(normal);
    // Facets steeper than 45 degrees reflect below the horizon, so the taps share only the others.
    float share = 1.0 / ((1.0 + alpha * alpha) * float(u_taps));
    vec2 around = vec2(1.0, 0.0);
    vec4 sum = vec4(0.0);
    float total = 0.0;
    for (int i = 0; i < u_taps; i++) {
        float rank = (float(i) + 0.5) * share;
        float cos2 = (1.0 - rank) / (1.0 + (alpha * alpha - 1.0) * rank);
        vec3 to_light = vec3(2.0 * sqrt(max(cos2 - cos2 * cos2, 0.0)) * around, 2.0 * cos2 - 1.0);
        float weight = to_light.z * smith_visibility(to_light.z, 1.0, alpha);
        sum += weight * textureLod(u_source, basis * to_light, source_level(sqrt(cos2), alpha, share));
        total += weight;
        around = rotation(GOLDEN_ANGLE) * around;
    }
    return sum / total;
}

void main() {
    vec3 direction = unit(view_ray(v_uv));
#if MIRROR
    frag_color = textureLod(u_source, direction, 0.0);
#else
    frag_color = lobe_mean(direction, square(level_roughness()));
#endif
}
