// Lays a texture's layers, slices or faces on a sheet, from the upper left, and turns its numbers into colours.
#include "include/color.glsl"
#include "stage/stencil_colors.glsl"

#if SHAPE == 0
uniform sampler2D u_buffer;
#elif SHAPE == 1
uniform sampler2DArray u_buffer;
#elif SHAPE == 2
uniform sampler3D u_buffer;
#elif SHAPE == 3
uniform samplerCube u_buffer;
#else
uniform sampler2DMS u_buffer;
#endif
// Width, height, layers and channels.
uniform vec4 u_extent;
uniform vec2 u_sheet;
uniform vec4 u_window;
// 0 gives the numbers themselves; the rest are the cases of `framework::Show`.
uniform int u_mode;
uniform vec2 u_range;

in vec2 v_uv;
out vec4 frag_color;

vec4 fetch(vec2 uv, int layer) {
    ivec2 texel = ivec2(min(uv * u_extent.xy, u_extent.xy - 1.0));
#if SHAPE == 0 || SHAPE == 4
    return texelFetch(u_buffer, texel, 0);
#elif SHAPE == 3
    // The faces are shown upright: four round the horizon, then the top and the bottom.
    vec2 p = uv * 2.0 - 1.0;
    vec3 directions[6] = vec3[](vec3(p.x, p.y, -1.0), vec3(1.0, p.y, p.x), vec3(-p.x, p.y, 1.0),
                                vec3(-1.0, p.y, -p.x), vec3(p.x, 1.0, p.y), vec3(p.x, -1.0, -p.y));
    return textureLod(u_buffer, directions[layer], 0.0);
#else
    return texelFetch(u_buffer, ivec3(texel, layer), 0);
#endif
}

vec3 color(vec4 value) {
    vec3 channels = u_extent.w == 1.0 ? value.rrr : value.rgb;
    vec3 scaled = (channels - u_range.x) / (u_range.y - u_range.x + 1e-12);
    if (u_mode == 1) return srgb_encode(filmic(clamp(scaled, 0.0, 1e4), 0.06));
    if (u_mode == 3) return value.r < 1.0 ? vec3(mix(1.0, 0.15, saturate(scaled.r))) : vec3(0.0);
    if (u_mode == 4) return stencil_color(int(value.r + 0.5));
    return u_extent.w == 2.0 ? vec3(scaled.rg, 0.5) : scaled;
}

void main() {
    vec2 cell = min((u_window.xy + v_uv * u_window.zw) * u_sheet, u_sheet - 1e-5);
    int layer = int(floor(cell.x) + (u_sheet.y - 1.0 - floor(cell.y)) * u_sheet.x);
    vec4 value = fetch(fract(cell), min(layer, int(u_extent.z) - 1));
    frag_color = u_mode == 0 ? value : vec4(float(layer) < u_extent.z ? color(value) : vec3(0.0), 1.0);
}
