// All directions on one square: the sky in the middle and the floor folded into the corners (Cigolle et al. 2014).
// The outermost texel centres lie on the fold itself, so that bilinear filtering leaves no seam.

vec2 fold(vec2 p) {
    return (1.0 - abs(p.yx)) * (step(0.0, p) * 2.0 - 1.0);
}

vec3 octahedral_direction(vec2 frag_coord, float size) {
    vec2 p = (frag_coord - 0.5) / (size - 1.0) * 2.0 - 1.0;
    float y = 1.0 - abs(p.x) - abs(p.y);
    p = y < 0.0 ? fold(p) : p;
    return normalize(vec3(p.x, y, p.y));
}

vec3 octahedral_texture(sampler2D map, vec3 direction) {
    vec2 p = direction.xz / (dot(abs(direction), vec3(1.0)) + 1e-9);
    p = direction.y < 0.0 ? fold(p) : p;
    return textureLod(map, 0.5 + p * (0.5 - 0.5 / float(textureSize(map, 0).x)), 0.0).rgb;
}
