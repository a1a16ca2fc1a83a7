// The clear cover of a lamp, blended over what is in it with premultiplied alpha.
#include "car/light.glsl"
#include "car/body_normal.glsl"
#include "car/masks.glsl"
#include "car/circuits.glsl"

// Scales how deep the images of the light guide lie; at zero they hide behind it.
uniform float u_depth;

const vec3 HEADLAMP_GUIDE = vec3(0.1, 0.16, 0.28);
const vec3 TAIL_LAMP_GUIDE = vec3(0.4, 0.002, 0.002);
// The cover is coated, and reflects this share of what lacquer does.
const float COVER_REFLECTANCE = 0.55;
const float IMAGE_SPACING_M = 0.028;
const float PRISMS_PER_M = 110.0;
const float DIODES_PER_M = 55.0;
const vec3 DIODE_RADIANCE = vec3(7.0, 0.5, 0.2);
const float FACETS_PER_M = 75.0;
const float REFLECTOR_DEPTH_M = 0.035;

// The guide lies between the cover and a mirror, so it repeats into the depth, fainter each time. The images are
// found by parallax: the guide's mask is read again farther along the view ray.
float guide_images(vec3 ray, float to_guide, float pixel_m) {
    float images = 0.1 * exp(-110.0 * to_guide);
#if FINE
    float prisms = band_limited(sin(TAU * PRISMS_PER_M * v_local.z), 0.0, pixel_m * PRISMS_PER_M);
    for (int image = 1; image <= 2; image++) {
        float to_image = end_mask(v_local + ray * (float(image) * IMAGE_SPACING_M * u_depth)).b;
        images += (0.3 + 0.2 * prisms) / float(image * image) * line_cover(to_image, 0.003, pixel_m);
    }
#endif
    return images;
}

// The reflector at the back of a lamp. Each of its facets shows the guide to another direction.
float facets(vec3 ray, float pixel_m) {
    vec3 behind = v_local + ray * (REFLECTOR_DEPTH_M * u_depth);
    vec2 cell = rotation(0.25 * PI) * vec2(abs(behind.z), behind.y) * FACETS_PER_M;
    vec2 within = abs(fract(cell) - 0.5);
    float aim = 0.5 + 0.5 * sin(TAU * random(ivec2(floor(cell)), 5u) + 9.0 * (ray.y + ray.z));
    float facet = (0.15 + square(square(aim))) * ease(0.5, 0.15, max(within.x, within.y));
    return band_limited(facet, 0.15, pixel_m * FACETS_PER_M) * ease(0.0, -0.012, end_mask(behind).r);
}

// The diodes that feed the tail lamp's guide show through it as a string of beads.
float beads(float to_guide, float pixel_m) {
    float bead = square(square(sin(PI * DIODES_PER_M * (abs(v_local.z) + 0.6 * v_local.y))));
    return band_limited(bead, 0.375, pixel_m * DIODES_PER_M) * line_cover(to_guide, 0.0025, pixel_m);
}

void main() {
    vec3 mesh_normal = unit(v_normal);
    Light light = light_at(body_normal(v_local, mesh_normal, v_uv), mesh_normal, v_data.x);
    vec4 end = end_mask(v_local);
    vec3 guide = v_local.x > 0.0 ? HEADLAMP_GUIDE * u_circuits[RUNNING] : TAIL_LAMP_GUIDE * u_circuits[TAIL_LAMPS];
    float pixel_m = 0.75 * pixel_size_m();
    vec3 color = coat_reflection(light) * COVER_REFLECTANCE + guide * guide_images(-light.to_eye, end.b, pixel_m);
#if FINE
    bool is_tail = v_local.x < 0.0;
    color += guide * facets(-light.to_eye, pixel_m) * (is_tail ? 1.2 : 0.3);
    color += DIODE_RADIANCE * beads(end.b, pixel_m) * (is_tail ? square(u_circuits[TAIL_LAMPS]) : 0.0);
#endif
    frag_color = vec4(faded(color), coat_reflectance(light)) * inside(end.r) * step(LAMP_MIN_X, abs(v_local.x));
}
