// What court.vert hands to court.frag. With light per vertex there is less to hand over, and far less to compute.

#ifdef VERTEX_SHADER
#define VARYING out
#else
#define VARYING in
#endif

// u, v and the layer.
VARYING vec3 v_uv;
#if PER_PIXEL
VARYING vec3 v_position;
VARYING vec3 v_normal;
VARYING vec4 v_tangent;
VARYING vec3 v_tint;
// Floodlight, share of the sky, the basin's glow, and the flame's brightness.
VARYING vec4 v_baked;
#else
VARYING vec3 v_light;
// The flame's brightness, and haze.
VARYING vec2 v_flame_haze;
#if FLASHLIGHT
VARYING vec4 v_spot_coord;
VARYING vec3 v_spot_light;
#endif
#if METAL
VARYING vec3 v_mirrored;
VARYING vec3 v_tint;
#endif
#endif
