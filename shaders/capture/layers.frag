// Each fragment has multiplied its pixel by `u_decay`, so a logarithm tells how many there were.

uniform sampler2D u_product;
uniform float u_decay;

out vec4 frag_color;

void main() {
    const float SMALLEST_HALF = 6.1e-5;
    float product = max(texelFetch(u_product, ivec2(gl_FragCoord.xy), 0).r, SMALLEST_HALF);
    frag_color = vec4(round(log(product) / log(u_decay)));
}
