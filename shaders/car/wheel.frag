// The tyre or the brake disc. v_color is the position in the wheel's own space, and v_uv.x its side of the car.
#include "car/light.glsl"
#include "car/masks.glsl"

uniform sampler2D u_lettering;

const float RUBBER_ALBEDO = 0.012;
const float LETTERING_ALBEDO = 0.6;
// Of the polished sidewall and of the worn tread, and the radii between which one turns into the other.
const vec2 RUBBER_ROUGHNESS = vec2(0.42, 0.8);
const vec2 SHOULDER_M = vec2(0.33, 0.35);

// 1 on rubber and 0 in a groove: rings round the tread, and slanted sipes on its shoulder.
float tread(float radius, float angle, float depth, float pixel_m) {
    float rings = band_limited(smoothstep(0.06, 0.12, abs(fract(depth * 17.0 + 0.2) - 0.5)), 0.8, pixel_m * 25.0);
    float to_sipe = abs(fract(angle * 10.186 + depth * 14.0) - 0.5);
    float sipes = band_limited(smoothstep(0.06, 0.14, to_sipe), 0.8, pixel_m * 45.0);
    return (radius > 0.349 ? rings : 1.0) * (radius > 0.335 && depth > -0.06 ? mix(0.3, 1.0, sipes) : 1.0);
}

// The maker's name, twice round the sidewall.
float sidewall_lettering(float radius, float angle, float pixel_m) {
    const float SCALE = 2.5;
    float along_m = (fract(angle / PI + 0.1) - 0.5) * PI * 0.313 * -sign(v_uv.x);
    vec2 from_center = vec2(0.7 * along_m, radius - 0.313);
    float to_stroke = chart(u_lettering, from_center * SCALE + 0.5 * LETTERING_SIZE_M).r / SCALE;
    return line_cover(to_stroke, 0.0024, pixel_m);
}

vec3 tyre(Light light, float radius, float angle, float pixel_m) {
    float albedo = RUBBER_ALBEDO;
#if FINE
    albedo += 0.25 * RUBBER_ALBEDO * band_limited(sin(radius * 500.0), 0.0, pixel_m * 80.0);
#endif
    albedo += LETTERING_ALBEDO * sidewall_lettering(radius, angle, pixel_m);
    float roughness = mix(RUBBER_ROUGHNESS.x, RUBBER_ROUGHNESS.y, ease(SHOULDER_M.x, SHOULDER_M.y, radius));
    return shade(light, surface_at(light, vec3(albedo), roughness)) * tread(radius, angle, v_color.z, pixel_m);
}

// Turned steel, whose circular scratches gather the light into two lobes, drilled in spirals.
vec3 disc(Light light, float radius, float angle, float pixel_m) {
    float ring = radius * 45.0;
    vec2 to_hole = vec2(fract(ring) - 0.5, (fract(angle * 3.183 + floor(ring) * 0.22) - 0.5) * radius * 14.0);
    float metal = band_limited(smoothstep(0.14, 0.2, length(to_hole)), 0.95, pixel_m * 60.0);
    float lobes = pow(abs(sin(angle + 0.6 + 2.0 * light.to_eye.x)) + 1e-4, 6.0);
    return 0.2 * (light.diffuse + 0.6 * light.key + 0.05) * (0.15 + 1.1 * lobes) * metal;
}

void main() {
    vec3 normal = unit(v_normal);
    Light light = light_at(normal, normal, v_data.x);
    float radius = length(v_color.xy);
    float angle = atan(v_color.y, v_color.x);
    float pixel_m = 0.75 * pixel_size_m();
#if DISC
    frag_color = vec4(faded(disc(light, radius, angle, pixel_m)), 1.0);
#else
    frag_color = vec4(faded(tyre(light, radius, angle, pixel_m)), 1.0);
#endif
}
