// A polished ball, ray traced within its disc: round at any size, for two triangles.
#include "include/view.glsl"
#include "gallery/collision/environment.glsl"
#include "gallery/collision/sparks.glsl"

uniform vec3 u_origin;

in vec3 v_position;
in vec2 v_on_disc;
flat in vec4 v_sphere;
flat in float v_material;
flat in float v_glow;
flat in float v_radius_pixels;
out vec4 frag_color;

const vec3 EMBER = vec3(1.0, 0.22, 0.02);
// The sconces along both walls, as one soft light.
const vec3 SCONCE_LIGHT = vec3(0.42, 0.29, 0.16);
const vec3 TO_MOON = vec3(-0.56, 0.8, -0.22);
const vec3 MOONLIGHT = vec3(0.3, 0.42, 0.6);
// One sconce on either side gives a glint. Like the moon, it is too small to survive in the cube map.
const vec3 TO_SCONCE = vec3(-0.55, 0.12, 0.826);
const float METAL_ROUGHNESS = 0.1;
const float STONE_ROUGHNESS = 0.11;
// A cheat: stone and lacquer mirror more of the dim hall than they would, so that they look polished.
const float STONE_POLISH = 2.4;
// The angular radius of the moon's skylight, the sconces and the flares.
const float GLINT_RADIUS_RAD = 0.09;
// A white ball under the hall's whole light would outshine the walls behind it.
const float DIFFUSE_GAIN = 0.65;

// Colour, and 1 for metal.
vec4 material_of(float index) {
    int ball = int(index + 0.5);
    vec4 metal = ball == CHROME_BALL ? vec4(0.85, 0.87, 0.9, 1.0) : vec4(1.0, 0.6, 0.17, 1.0);
    vec4 stone = ball == MARBLE_BALL ? vec4(0.86, 0.8, 0.7, 0.0) : vec4(0.45, 0.008, 0.008, 0.0);
    return ball == CHROME_BALL || ball == GOLD_BALL ? metal : stone;
}

// Hottest where the eye looks deepest into it.
vec3 ember(float glow, float n_dot_v) {
    return EMBER * glow * (0.5 + 4.0 * square(square(n_dot_v)) * n_dot_v);
}

// How far along a ray a sphere begins. A ray that misses gets its closest approach, and a negative `inside`.
float sphere_entry(vec4 sphere, vec3 from, vec3 direction, out float inside) {
    float closest = dot(sphere.xyz - from, direction);
    vec3 miss = from + direction * closest - sphere.xyz;
    inside = square(sphere.w) - dot(miss, miss);
    return closest - sqrt(max(inside, 0.0));
}

#if INTERREFLECTION
flat in vec4 v_first_neighbor;
flat in vec4 v_second_neighbor;
flat in vec4 v_neighbor_materials;

// Lays a neighbour over the `radiance` that a mirrored ray brings from the hall.
vec3 with_neighbor(vec3 radiance, vec4 sphere, vec2 material_glow, vec3 from, vec3 direction) {
    float inside;
    float entry = sphere_entry(sphere, from, direction, inside);
    float n_dot_v = sqrt(saturate(inside / max(square(sphere.w), 1e-8)));
    vec3 normal = unit(from + direction * entry - sphere.xyz);
    vec3 seen = material_of(material_glow.x).rgb * (0.2 + 0.16 * normal.y) * (0.4 + n_dot_v);
    seen += ember(material_glow.y, n_dot_v);
    return mix(radiance, seen, saturate(2.5 * n_dot_v) * step(0.0, entry));
}
#endif

void main() {
    float coverage = saturate((1.0 - length(v_on_disc)) * v_radius_pixels + 0.5);
    vec3 eye = u_eye - u_origin;
    vec3 ray = unit(v_position - eye);
    float inside;
    vec3 position = eye + ray * sphere_entry(v_sphere, eye, ray, inside);
    vec3 normal = unit(position - v_sphere.xyz);
    float n_dot_v = saturate(-dot(ray, normal));

    vec4 material = material_of(v_material);
    Surface surface = plain_surface(material.rgb, normal, mix(STONE_ROUGHNESS, METAL_ROUGHNESS, material.a));
    surface.metal = material.a;
    // It takes derivatives, which need the pixels outside the disc too.
    Shading shading = begin_shading(surface, -ray);
    if (coverage <= 0.0) {
        discard;
    }

    vec3 around = hall_reflection(position, shading.base.ray, shading.base.roughness);
#if INTERREFLECTION
    vec3 mirrored = reflect(ray, normal);
    around = with_neighbor(around, v_second_neighbor, v_neighbor_materials.zw, position, mirrored);
    around = with_neighbor(around, v_first_neighbor, v_neighbor_materials.xy, position, mirrored);
#endif
    around = mix(STONE_POLISH * around, desaturated_for(material.rgb, around), material.a);
    vec3 soft = DIFFUSE_GAIN * (hall_ambient(normal) + SCONCE_LIGHT * (0.15 + 0.5 * square(normal.z)));
    vec3 radiance = shade_environment(shading, soft, Reflections(around, around));

    shading = under_disc(shading, GLINT_RADIUS_RAD);
    vec3 direct = shade_light(shading, TO_MOON, MOONLIGHT);
    direct += shade_light(shading, TO_SCONCE, 0.4 * SCONCE_LIGHT);
    direct += shade_light(shading, TO_SCONCE * vec3(1.0, 1.0, -1.0), 0.4 * SCONCE_LIGHT);
#if INTERREFLECTION
    for (int i = 0; i < SPARK_COUNT; i++) {
        vec3 to_spark;
        vec3 light = spark_at(i, position, to_spark);
        direct += shade_light(shading, to_spark, 0.5 * light);
    }
#endif
    radiance += min(direct, MAX_GLINT);
    frag_color = vec4(radiance / (1.0 + 2.0 * v_glow) + ember(v_glow, n_dot_v), coverage);
}
