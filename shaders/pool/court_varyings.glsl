// What court.vert hands to court.frag. With light per vertex there is less to hand over, and far less to compute.

#ifdef VERTEX_SHADER
#define VARYING out
#else
#define VARYING in
#endif

// u, v and the layer.
VARYING vec3 v_uv;
#if PATTERNED
// From the piece's flame, and that flame's power.
VARYING vec4 v_from_flame;
#endif
#if PER_PIXEL
VARYING vec3 v_position;
VARYING vec3 v_normal;
VARYING vec4 v_tangent;
VARYING vec3 v_tint;
// Floodlight with the sky lanterns' light, share of the sky, the basin's glow, and the emission.
VARYING vec4 v_baked;
// How much the lanterns round the point are alight, and its own flame.
VARYING vec2 v_alight;
#else
VARYING vec3 v_light;
// The emission, and haze.
VARYING vec2 v_glow_haze;
#if PATTERNED
// The flame's light, before its lantern's holes.
VARYING vec3 v_rays;
#endif
#if FLASHLIGHT
VARYING vec4 v_spot_coord;
VARYING vec3 v_spot_light;
#endif
#if METAL
VARYING vec3 v_mirrored;
VARYING vec3 v_tint;
#endif
#endif
