// A tinted pane, or with PICTURE a texture whose alpha is premultiplied.
#include "render/diagram.glsl"

uniform sampler2D u_picture;

in vec3 v_clip;
in vec2 v_uv;
in vec4 v_color;
flat in float v_shows_through;
out vec4 frag_color;

const float HIDDEN_OPACITY = 0.25;

void main() {
#if PICTURE
    vec4 color = texture(u_picture, v_uv);
#else
    vec4 color = vec4(v_color.rgb, 1.0);
#endif
    // A pane is large and faint, so one comparison will do.
    vec2 texel = (v_clip.xy / v_clip.z * 0.5 + 0.5) * vec2(textureSize(u_depth, 0));
    float shown = max(texel_in_sight(ivec2(texel), v_clip.z), v_shows_through);
    frag_color = color * (u_opacity * v_color.a * mix(HIDDEN_OPACITY, 1.0, shown));
}
