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
const float COVER_REFLECTANCE = 0.35;
const float IMAGE_SPACING_M = 0.028;
const float PRISMS_PER_M = 110.0;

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

void main() {
    vec3 mesh_normal = unit(v_normal);
    Light light = light_at(body_normal(v_local, mesh_normal, v_uv), mesh_normal, v_data.x);
    vec4 end = end_mask(v_local);
    vec3 guide = v_local.x > 0.0 ? HEADLAMP_GUIDE * u_circuits[RUNNING] : TAIL_LAMP_GUIDE * u_circuits[TAIL_LAMPS];
    float images = guide_images(-light.to_eye, end.b, 0.75 * pixel_size_m());
    vec3 color = coat_reflection(light) * COVER_REFLECTANCE + guide * images;
    frag_color = vec4(faded(color), coat_reflectance(light)) * inside(end.r) * step(LAMP_MIN_X, abs(v_local.x));
}
