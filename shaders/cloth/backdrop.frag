// The room is soft and dark, so it is shaded in a pass of its own, at any size. Here it fills what is left open.
#include "include/view.glsl"

uniform sampler2D u_room;

out vec4 frag_color;

void main() {
    frag_color = textureLod(u_room, gl_FragCoord.xy / u_viewport, 0.0);
}
