// A picture in blocks of two by two pixels, as video has them. One texture holds each block's colour, and another the
// luma of its four pixels: lower left, lower right, upper left and upper right. See render/packed_history.rs.

// Red and blue count for more than the eye gives them, so that the outline of red silk stays sharp.
float luma(vec3 color) {
    return dot(color, vec3(0.35, 0.45, 0.2));
}

// Luma scales the colour, so that a dark outline keeps its hue. Near black it adds grey instead.
const float BLACK_LUMA = 0.1;

vec3 unpacked(sampler2D colors, sampler2D lumas, vec2 pixel, vec2 block_size_uv) {
    vec2 uv = 0.5 * pixel * block_size_uv;
    vec3 color = textureLod(colors, uv, 0.0).rgb + BLACK_LUMA;
    vec4 block = textureLod(lumas, uv, 0.0);
    bvec2 is_second = greaterThan(fract(0.5 * pixel), vec2(0.5));
    vec2 row = is_second.y ? block.zw : block.xy;
    return color * (((is_second.x ? row.y : row.x) + BLACK_LUMA) / luma(color)) - BLACK_LUMA;
}
