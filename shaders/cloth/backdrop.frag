// The boards are shaded in a pass of their own, at any size. Here they fill what is left open.
#include "include/view.glsl"

uniform sampler2D u_room;

out vec4 frag_color;

void main() {
    frag_color = textureLod(u_room, gl_FragCoord.xy / u_viewport, 0.0);
}
