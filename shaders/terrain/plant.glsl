// What the vertex shaders of trees and tufts hand on. VARYING is `out` or `in`.

VARYING vec2 v_uv;
// What a white leaf sends to the eye from the key light and from all else, and what the air adds.
VARYING vec3 v_direct;
VARYING vec3 v_indirect;
VARYING vec4 v_air;
VARYING vec3 v_color;
#if TREE_SHADOWS
// Where to look for shadow.
VARYING vec3 v_shaded;
#endif
