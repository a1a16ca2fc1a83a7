// The share of a light's disc that is on screen and not behind anything.
#include "include/math.glsl"

uniform sampler2D u_depth;
uniform vec3 u_source_ndc;
uniform float u_source_radius;

out vec4 frag_color;

const int TAPS = 48;
// The flare fades out as its light goes from here to here, where 1 is the edge of the picture.
const vec2 EDGE_FADE = vec2(0.95, 1.1);

void main() {
    vec2 size = vec2(textureSize(u_depth, 0));
    vec3 source = u_source_ndc * 0.5 + 0.5;
    float seen = 0.0;
    for (int i = 0; i < TAPS; i++) {
        vec2 uv = source.xy + sunflower(i, TAPS) * u_source_radius * size.y / size;
        seen += step(source.z, textureLod(u_depth, uv, 0.0).r);
    }
    float on_screen = ease(EDGE_FADE.y, EDGE_FADE.x, max(abs(u_source_ndc.x), abs(u_source_ndc.y)));
    frag_color = vec4(on_screen * seen / float(TAPS));
}
