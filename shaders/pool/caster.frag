// Depth alone; a cut-out casts the shadow of its leaves and not of its card.

#if CUTOUT
uniform sampler2DArray u_colours;

in vec3 v_uv;
#endif

void main() {
#if CUTOUT
    if (texture(u_colours, v_uv).a < 0.5) discard;
#endif
}
