// Takes each pixel back into the world, and from there into the clip space of VIEWS other views. The first is the
// viewer's, and what lies outside it is shaded.
#include "include/view.glsl"

const int MAX_VIEWS = 3;

uniform sampler2D u_picture;
uniform sampler2D u_depth;
uniform mat4 u_other_from_view[VIEWS];
uniform vec3 u_colors[VIEWS];
// In view space, and the reach.
uniform vec4 u_subject;
uniform float u_strength;

in vec2 v_uv;
in vec2 v_pixel;
out vec4 frag_color;

const vec3 UNSEEN_TINT = vec3(0.58, 0.62, 0.72);
// Where nothing was drawn below the horizon, it was culled. That is darker still.
const vec3 VOID_TINT = vec3(0.13, 0.17, 0.26);
// In reaches from the subject: where the viewer's line and a light's begin to fade. They end half as far again.
const float VIEWER_FADE = 2.0;
const float LIGHT_FADE = 0.7;
// As a share of the picture's height.
const float LINE_HALF_WIDTH = 0.0013;
const float LINE_OPACITY = 0.7;
// A larger step in depth between two pixels, as a share of the depth, is a silhouette and no slope.
const vec2 SILHOUETTE = vec2(0.025, 0.05);

void main() {
    vec3 color = texelFetch(u_picture, ivec2(v_pixel), 0).rgb;
    float depth = texelFetch(u_depth, ivec2(v_pixel), 0).r;
    vec4 point = u_view_from_clip * vec4(vec3(v_uv, depth) * 2.0 - 1.0, 1.0);
    point /= max(point.w, 1e-9);
    float is_solid = float(depth < 1.0);
    float is_surface = is_solid * ease(SILHOUETTE.y, SILHOUETTE.x, fwidth(point.z) / -point.z);
    float half_width_px = max(LINE_HALF_WIDTH * u_viewport.y, 0.5);

    vec3 marked = color;
    for (int i = 0; i < VIEWS; i++) {
        vec4 clip = u_other_from_view[i] * point;
        // Positive within the four sides, and zero on them.
        float within = clip.w - max(abs(clip.x), abs(clip.y));
        float within_px = within / max(length(vec2(dFdx(within), dFdy(within))), 1e-9);
        float in_range = float(abs(clip.z) < clip.w);
        if (i == 0) {
            float is_void = (1.0 - is_solid) * ease(0.0, -0.2, unit(view_ray(v_uv)).y);
            vec3 unseen = color * mix(UNSEEN_TINT, VOID_TINT, is_void);
            marked = mix(unseen, color, is_solid * in_range * mix(step(0.0, within), saturate(within_px), is_surface));
        }
        float fade = distance(point.xyz, u_subject.xyz) / (u_subject.w * (i == 0 ? VIEWER_FADE : LIGHT_FADE));
        float line = saturate(half_width_px + 0.5 - abs(within_px)) * ease(1.5, 1.0, fade);
        marked = mix(marked, u_colors[i], LINE_OPACITY * line * in_range * is_surface);
    }
    frag_color = vec4(mix(color, marked, u_strength), 1.0);
}
