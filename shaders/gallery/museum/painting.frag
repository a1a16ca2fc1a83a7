// Paints one of the pictures, once, at load: its subject, the marks of the brush, and old varnish.
#include "gallery/constants.glsl"
#include "gallery/museum/paintings/places.glsl"
#include "gallery/museum/paintings/studio.glsl"

in vec2 v_uv;
out vec4 frag_color;

const int PEAKS = 3, COURT = 4, TUNNEL = 5, PORTRAIT = 6, FLOWERS = 7, FRUIT = 8, SILK = 9, RUIN = 10;
// The wide pictures come first. Neighbours in the list hang near each other, so they differ.
const int SUBJECTS[PAINTINGS] = int[](
    LAKE, FRUIT, SEASCAPE, PEAKS, RUIN, COURT, SEASCAPE, SILK, OPEN_COUNTRY, TUNNEL, LAKE, FRUIT, PEAKS, SEASCAPE,
    RUIN, FLOWERS, PORTRAIT, FLOWERS, COURT, PORTRAIT, SILK, FLOWERS, PORTRAIT, LAKE);

vec3 subject_at(vec2 uv) {
    int subject = SUBJECTS[u_painting];
    float aspect = u_painting < LANDSCAPES ? 1.5 : 0.75;
    vec2 p = vec2((uv.x - 0.5) * aspect, uv.y);
    if (subject == PEAKS) return high_peaks(p);
    if (subject == COURT) return moonlit_court(p);
    if (subject == TUNNEL) return tunnel_of_lights(p);
    if (subject == PORTRAIT) return portrait(p);
    if (subject == FLOWERS) return flower_piece(p);
    if (subject == FRUIT) return fruit_piece(p);
    if (subject == SILK) return silk_study(p);
    vec3 view = landscape(uv, subject == RUIN ? OPEN_COUNTRY : subject, aspect);
    return subject == RUIN ? with_ruin(view, p) : view;
}

void main() {
    vec2 brushed = v_uv + 0.014 * (vec2(cloudy(v_uv * vec2(2.0, 5.0)), cloudy(v_uv * vec2(3.0, 4.0) + 0.5)) - 0.5);
    vec3 varnish = vec3(1.0, 0.92, 0.74) * (1.0 - 1.1 * dot(v_uv - 0.5, v_uv - 0.5));
    varnish *= 0.8 + 0.4 * cloudy(4.0 * v_uv);
    // Eight bits of the root keep the darks free of bands.
    frag_color = vec4(sqrt(max(0.85 * subject_at(brushed) * varnish, 0.0) + 0.004), 1.0);
}
