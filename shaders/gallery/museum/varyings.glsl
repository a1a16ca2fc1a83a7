// What `surface.vert` hands to each of the fragment shaders.

#ifdef VERTEX_SHADER
#define VARYING out
#else
#define VARYING in
#endif

// In the room's coordinates.
VARYING vec3 v_position;
VARYING vec3 v_normal;
VARYING vec2 v_uv;
VARYING float v_ao;
// The room's centre on the plan, and its layer in the baked maps.
flat VARYING vec3 v_room;
flat VARYING vec3 v_silk;
flat VARYING vec4 v_color_metal;
flat VARYING vec4 v_accent_silk;
// Roughness, sheen, own lamp and glow.
flat VARYING vec4 v_material;
// The pattern's layer and contrast, and the opacity.
flat VARYING vec3 v_pattern;
// Which painting or decal it is. On a solid, 1 marks a pane.
flat VARYING float v_variant;

#if !PIXEL_LIGHT
VARYING vec3 v_sky;
VARYING vec3 v_indirect;
#endif
