// A depth buffer as a colour, which is all that WebGL2 can read back.

uniform sampler2D u_depth;

out vec4 o_color;

void main() {
    o_color = vec4(texelFetch(u_depth, ivec2(gl_FragCoord.xy), 0).r);
}
