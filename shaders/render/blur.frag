// One direction of a Gaussian blur. A bilinear tap between two texels weighs both at once.

uniform sampler2D u_source;
uniform vec2 u_texel_step;
uniform float u_sigma_texels;

in vec2 v_uv;
out vec4 frag_color;

const float REACH_SIGMAS = 3.0;

void main() {
    vec4 sum = textureLod(u_source, v_uv, 0.0);
    float total = 1.0;
    for (float i = 1.0; i <= REACH_SIGMAS * u_sigma_texels; i += 2.0) {
        vec2 distances = vec2(i, i + 1.0) / u_sigma_texels;
        vec2 weights = exp(-0.5 * distances * distances);
        float weight = weights.x + weights.y;
        vec2 offset = (i + weights.y / weight) * u_texel_step;
        sum += weight * (textureLod(u_source, v_uv + offset, 0.0) + textureLod(u_source, v_uv - offset, 0.0));
        total += 2.0 * weight;
    }
    frag_color = sum / total;
}
