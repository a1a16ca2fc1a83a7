// A small copy of a picture, of linear light (LIGHT) or of a shadow map (DEPTH), with premultiplied alpha.
#include "include/color.glsl"

uniform sampler2D u_source;
uniform vec2 u_viewport;
uniform float u_exposure;
// The w of the near and the far plane: their distances, or 1 and 1 under parallel rays.
uniform vec2 u_planes;

in vec2 v_uv;
out vec4 frag_color;

const vec4 EMPTY = vec4(0.02, 0.015, 0.0, 0.22);
const vec3 NEAREST = vec3(1.0, 0.96, 0.86);
const vec3 FARTHEST = vec3(0.07, 0.05, 0.04);
const float DEPTH_OPACITY = 0.88;

vec4 shown(vec2 uv) {
    vec3 texel = textureLod(u_source, uv, 0.0).rgb;
#if DEPTH
    // Undoes the perspective divide: 0 to 1 in equal steps of distance.
    float share = texel.r * u_planes.x / (u_planes.y - texel.r * (u_planes.y - u_planes.x));
    return texel.r < 1.0 ? vec4(mix(NEAREST, FARTHEST, ease(0.0, 0.75, share)), 1.0) * DEPTH_OPACITY : EMPTY;
#elif LIGHT
    return vec4(srgb_encode(filmic(clamp(texel * u_exposure, 0.0, 1e4), 0.06)), 1.0);
#else
    return vec4(texel, 1.0);
#endif
}

void main() {
    vec2 quarter = 0.25 / u_viewport, across = vec2(quarter.x, -quarter.y);
    frag_color = 0.25 * (shown(v_uv + quarter) + shown(v_uv - quarter) + shown(v_uv + across) + shown(v_uv - across));
}
