// A picture in blocks of two by two pixels, as video has them. One texture holds each block's colour, and another the
// luma of its four pixels: lower left, lower right, upper left and upper right. See render/packed_history.rs.

// Red and blue count for more than the eye gives them, so that the outline of red silk stays sharp.
float luma(vec3 color) {
    return dot(color, vec3(0.35, 0.45, 0.2));
}

// Luma scales the colour, so that a dark outline keeps its hue. Near black it adds grey instead.
const float BLACK_LUMA = 0.1;

vec3 unpacked(sampler2D colors, sampler2D lumas, ivec2 pixel) {
    vec3 color = texelFetch(colors, pixel >> 1, 0).rgb + BLACK_LUMA;
    vec4 block = texelFetch(lumas, pixel >> 1, 0);
    vec2 row = (pixel.y & 1) == 0 ? block.xy : block.zw;
    return color * ((((pixel.x & 1) == 0 ? row.x : row.y) + BLACK_LUMA) / luma(color)) - BLACK_LUMA;
}
