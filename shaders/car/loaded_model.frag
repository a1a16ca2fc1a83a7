// A part of a loaded model: painted like the coupé, a brake light, or as its file describes it.
//
// A part that can be seen through is drawn in up to three layers. Its SOLID pixels write depth, and so hide what lies
// behind them. Glass then multiplies what lies behind it by its TINT. Last, the other pixels blend.
#include "car/paint.glsl"
#include "car/circuits.glsl"
#include "car/model_material.glsl"

// With CUTOUT, there is a hole below this alpha.
uniform float u_alpha_cutoff;
// From this share on, a pixel counts as covered.
uniform float u_solid_alpha;

const vec3 BRAKE_LIGHT_COLOR = vec3(5.0, 0.07, 0.05);

// The share of the pixel that the surface covers.
float coverage_of(float alpha) {
#if CUTOUT
    return step(u_alpha_cutoff, alpha);
#elif ALPHA_BLENDS
    return alpha;
#else
    return 1.0;
#endif
}

// Files may wind their triangles against their normals, so the face's own plane says which side is seen.
float seen_side(vec3 mesh_normal) {
    vec3 face = cross(dFdx(v_position), dFdy(v_position));
    return dot(face, mesh_normal) * dot(face, u_eye - v_position) < 0.0 ? -1.0 : 1.0;
}

// What the file's own surface sends to the eye, without what shines through it.
vec3 shade_material(Light light, Surface surface, float transmission) {
    Shading shading = begin_shading(surface, light.to_eye);
    shading.diffuse *= 1.0 - transmission;
    Reflections studio = Reflections(reflection_in(light, shading.base), vec3(0.0));
#if COAT
    // Only the probe's part of this light is used; its shadows are compiled away.
    studio.coat = reflection_in(light_at(surface.coat_normal, surface.coat_normal, 1.0), shading.coat);
#endif
    return lamplight(light, under_disc(shading, LAMP_RADIUS_RAD)) + shade_environment(shading, light.diffuse, studio);
}

vec3 radiance(vec3 color, float transmission) {
    vec3 mesh_normal = unit(v_normal);
    float side = seen_side(mesh_normal);
    Surface surface = material_surface(color, mesh_normal);
    surface.normal *= side;
    surface.coat_normal *= side;
    Light light = light_at(surface.normal, mesh_normal * side, v_data.x);
    // The map and the bake tell of the same hollows, so they do not add up.
    light.occlusion = min(light.occlusion, surface.occlusion);
    surface.occlusion = light.occlusion;
#if PAINT
    return base_coat(light) + clear_coat(light);
#elif BRAKE_LIGHT
    return BRAKE_LIGHT_COLOR * u_circuits[TAIL_LAMPS] * mix(0.4, 1.0, light.n_dot_v) + 0.3 * clear_coat(light);
#else
    return shade_material(light, surface, transmission);
#endif
}

// The share of the light from behind that thin glass lets through: what it would otherwise scatter.
vec3 tint(vec3 color, float transmission) {
    vec3 mesh_normal = unit(v_normal);
    Surface surface = material_surface(color, mesh_normal * seen_side(mesh_normal));
    return transmission * begin_shading(surface, unit(u_eye - v_position)).diffuse;
}

void main() {
    vec4 color = material_color();
    float coverage = coverage_of(color.a);
    float transmission = material_transmission();
#if TINT
    frag_color = vec4(mix(vec3(1.0), tint(color.rgb, transmission), coverage), 1.0);
#elif UNLIT
    frag_color = vec4(faded(color.rgb), 1.0);
#else
    frag_color = vec4(faded(radiance(color.rgb, transmission)), 1.0);
#endif

#if !SOLID && !TINT
    frag_color *= coverage;
#if TRANSMISSION
    // The tint has already dimmed what lies behind.
    frag_color.a = 0.0;
#endif
#endif

    // Only now, as derivatives are undefined after a discard. A shader without one keeps the early depth test.
#if CUTOUT || SEE_THROUGH
#if SEE_THROUGH
    bool is_solid = coverage * (1.0 - transmission) >= u_solid_alpha;
#else
    bool is_solid = coverage > 0.0;
#endif
    if (is_solid != (SOLID == 1)) {
        discard;
    }
#endif
}
