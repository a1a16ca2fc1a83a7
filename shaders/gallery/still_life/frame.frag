// A carved gilt frame under a picture lamp. v_uv is metres along the side, and the place in the moulding.
#include "include/surface.glsl"

in vec3 v_offset;
in vec3 v_normal;
in vec2 v_uv;
flat in vec2 v_along;
in vec3 v_to_eye;
out vec4 frag_color;

const vec3 GILT = vec3(0.4, 0.22, 0.065);
const vec3 LAMP_OFFSET = vec3(-0.5, 2.2, 2.0);
const vec3 LAMP_COLOR = vec3(1.0);
const float GILT_METAL = 0.75;
const float GILT_ROUGHNESS = 0.34;
const float BEADS_PER_M = 24.0;
const float ROPE_PER_M = 11.0;

// A wave along the side that fades out before it is finer than a pixel.
vec2 carving(float turns) {
    return vec2(sin(TAU * turns), cos(TAU * turns)) * saturate(1.3 - 2.6 * u_footprint * fwidth(turns));
}

// The salon as polished gold mirrors it: a skylight above, dark walls, and a warm floor.
vec3 salon(vec3 direction) {
    return vec3(0.1, 0.1, 0.08) + vec3(1.5, 1.45, 1.3) * ease(0.35, 0.9, direction.y)
         + vec3(0.4, 0.24, 0.1) * ease(-0.2, -0.8, direction.y) + 0.35 * ease(0.5, 1.0, abs(direction.x));
}

void main() {
    // Beads on the inner fillet, and a rope twist on the outer roll.
    vec2 beads = carving(BEADS_PER_M * v_uv.x) * ease(1.1, 0.6, abs(v_uv.y - 2.0));
    vec2 rope = carving(ROPE_PER_M * v_uv.x + 0.45 * v_uv.y) * ease(1.5, 1.0, abs(v_uv.y - 5.8));
    vec3 normal = unit(unit(v_normal) + vec3(v_along, 0.0) * 0.6 * (beads.x + rope.x));
    float ao = (0.75 + 0.3 * (beads.y + rope.y)) * (0.45 + 0.55 * ease(0.0, 1.2, abs(v_uv.y - 3.5)));

    Surface surface = plain_surface(GILT, normal, GILT_ROUGHNESS);
    surface.metal = GILT_METAL;
    Shading shading = begin_shading(surface, unit(v_to_eye));
    vec3 around = salon(unit(shading.base.ray));
    vec3 radiance = shade_environment(shading, around, Reflections(around, around));
    frag_color = vec4((radiance + shade_light(shading, unit(LAMP_OFFSET - v_offset), LAMP_COLOR)) * ao, 0.0);
}
