// One triangle that covers the viewport, at the far plane: with a depth test it fills only the background.
//
// A software driver fetches every uniform anew for each few pixels, and `gl_FragCoord` counts as one. What a vertex
// shader hands on is nearly free, so the passes that every frame pays for have a vertex shader of their own.

uniform vec2 u_viewport;

out vec2 v_uv;
// From the viewport's corner.
out vec2 v_pixel;

void cover_viewport() {
    v_uv = vec2(gl_VertexID << 1 & 2, gl_VertexID & 2);
    v_pixel = v_uv * u_viewport;
    gl_Position = vec4(v_uv * 2.0 - 1.0, 1.0, 1.0);
    gl_ClipDistance[0] = 1.0;
}
