// Places, morphs and looks up the material of every surface in the museum.
#include "gallery/museum/instance.glsl"
#include "gallery/museum/room_light.glsl"
#include "gallery/museum/varyings.glsl"

// See `content/models/material.rs`.
uniform vec4 u_materials[MATERIAL_COUNT * MATERIAL_VECTORS];
// With this at one, every material is the colour of its level of detail.
uniform vec4 u_level_color;
// The flares light the hall only at night, as its sconces do. In the mirror this is zero.
uniform int u_spark_count;

const float VIEW_REPEATS = 0.45;

// Marble is cut from a solid block: one tap through a plane that slants to every wall.
vec2 oblique(vec3 p) {
    return vec2(p.x + 0.83 * p.z + 0.31 * p.y, 0.8 * p.y + 0.4 * p.z - 0.27 * p.x);
}

void main() {
    vec3 world = world_position();
    gl_Position = project(world);
    v_position = world - vec3(i_room.x, 0.0, i_room.y);
    v_normal = unit(world_normal());
    v_ao = morphed_position_ao().w;
    v_room = i_room;
    v_silk = i_silk;
    v_variant = i_scale_variant.w;

#if SOLID
    int row = MATERIAL_VECTORS * int(a_normal_material.w < 0.0 ? i_offset_material.w : a_normal_material.w);
    vec4 accent = u_materials[row + 1];
    vec4 pattern = u_materials[row + 3];
    vec4 level = vec4(u_level_color.rgb, 0.0);
    v_color_metal = mix(u_materials[row], level, u_level_color.a);
    v_accent_silk = mix(vec4(accent.rgb + accent.a * i_silk, accent.a), level, u_level_color.a);
    v_material = u_materials[row + 2];
    v_variant = float(row == MATERIAL_VECTORS * PANE_MATERIAL);
    v_pattern = vec3(pattern.xz, i_turn_morph_opacity.w);
    v_uv = pattern.x == MARBLE_LAYER ? oblique(v_position) * pattern.y : a_uv * vec2(pattern.y, 1.0);
    if (v_variant > 0.0) {
        // The view is infinitely far: it goes by the slope of the line of sight, which is linear across a pane.
        vec3 sight = world - u_eye;
        v_uv = VIEW_REPEATS * vec2(sight.x + sight.z, sight.y) / max(abs(dot(sight, v_normal)), 0.5);
    }
#else
    v_uv = a_uv;
    v_color_metal = v_accent_silk = vec4(0.0);
    v_material = vec4(i_scale_variant.xy, 0.0, 0.0);
    v_pattern = vec3(0.0);
#endif

#if !PIXEL_LIGHT
    Ambient ambient = ambient_at(v_position, v_normal, i_silk);
    v_sky = ambient.sky;
    v_indirect = ambient.indirect + fill_light(v_position, v_normal) * v_material.z;
#if SCONCES
    for (int i = 0; i < u_spark_count; i++) {
        vec3 to_spark;
        vec3 light = spark_at(i, v_position, to_spark);
        v_indirect += light * lambert(v_normal, to_spark);
    }
#endif
#endif
}
