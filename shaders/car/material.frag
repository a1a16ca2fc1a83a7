// A part of the coupé whose material is in its vertices (src/scenes/car/content/material.rs). CARBON adds a weave, and
// LEATHER grain and seams. With SWEPT it is one of several moments, and is blended.
#include "car/light.glsl"

#ifdef SWEPT
uniform float u_opacity;
#endif

#ifdef CARBON
const float TOWS_PER_M = 330.0;

// A two-by-two twill. Each tow is brightest where its fibres lie across the view.
void weave(inout Surface surface, vec3 to_eye) {
    vec3 facing = abs(surface.normal);
    vec2 p = TOWS_PER_M * (facing.y > 0.6 ? v_local.xz : facing.z > facing.x ? v_local.xy : v_local.zy);
    bool is_warp = mod(floor(p.x) - floor(p.y), 4.0) < 2.0;
    float lustre = is_warp ? 0.4 + 1.6 * square(to_eye.x) : 0.2 + 0.8 * square(to_eye.z);
    float tow = 1.5 * sin(PI * fract(is_warp ? p.x : p.y));
    surface.color *= band_limited(1.4 * lustre * tow, 1.0, 0.45 * pixel_size_m() * TOWS_PER_M);
}
#endif

#ifdef LEATHER
const vec3 THREAD = vec3(0.8, 0.66, 0.45);
// From a panel's edge: the welt sinks over the first, and the stitches run at the second.
const float WELT_M = 0.007;
const float STITCH_INSET_M = 0.011;
const float STITCHES_PER_M = 130.0;
const float CREASES_PER_M = 45.0;

// Every patch of the mesh is one panel, sewn along the border of its texture coordinates.
void sew(inout Surface surface) {
    vec3 along_u = surface_gradient(v_uv.x, surface.normal);
    vec3 along_v = surface_gradient(v_uv.y, surface.normal);
    vec2 to_edges = (0.5 - abs(v_uv - 0.5)) / max(vec2(length(along_u), length(along_v)), 1e-3);
    float to_edge = min(to_edges.x, to_edges.y);
    float pixel_m = 0.75 * pixel_size_m();
    float phase = TAU * STITCHES_PER_M * (v_local.x + v_local.y + v_local.z);
    float dashes = band_limited(ease(-0.8, -0.3, sin(phase)), 0.7, pixel_m * STITCHES_PER_M);
    float crease = value_noise(CREASES_PER_M * vec2(0.4 * v_local.z, v_local.x + v_local.y), 2u);
    surface.color *= (0.9 + 0.2 * crease) * mix(0.3, 1.0, ease(0.0, WELT_M + pixel_m, to_edge + 0.5 * pixel_m));
    surface.color = mix(surface.color, THREAD, dashes * line_cover(to_edge - STITCH_INSET_M, 0.0009, pixel_m));
    surface.roughness += 0.12 * (crease - 0.5);
}
#endif

void main() {
    vec3 normal = unit(v_normal);
    Light light = light_at(normal, normal, v_data.x);
    Surface surface = surface_at(light, v_color.rgb, v_data.y);
    surface.metal = v_data.z;
    surface.sheen = vec3(v_data.w);
#ifdef CARBON
    weave(surface, light.to_eye);
#endif
#ifdef LEATHER
    sew(surface);
#endif
    float coat = v_color.a;
    vec3 color = shade(light, surface) * (1.0 - coat * coat_reflectance(light)) + coat * coat_reflection(light);
    frag_color = vec4(faded(color), 1.0);
#ifdef SWEPT
    frag_color *= u_opacity;
#endif
}
