// Paints one of the pictures, once, at load: its subject, the marks of the brush, and old varnish.
#include "gallery/constants.glsl"
#include "gallery/museum/paintings/places.glsl"
#include "gallery/museum/paintings/studio.glsl"

in vec2 v_uv;
out vec4 frag_color;

// SUBJECT is a macro, so each variant holds one subject and the rest is compiled away.
vec3 subject_at(vec2 uv) {
    float aspect = u_painting < LANDSCAPES ? 1.5 : 0.75;
    vec2 p = vec2((uv.x - 0.5) * aspect, uv.y);
    if (SUBJECT == PEAKS) return high_peaks(p);
    if (SUBJECT == COURT) return moonlit_court(p);
    if (SUBJECT == TUNNEL) return tunnel_of_lights(p);
    if (SUBJECT == FLOWERS) return flower_piece(p);
    if (SUBJECT == FRUIT) return fruit_piece(p);
    if (SUBJECT == SILK) return silk_study(p);
    vec3 view = landscape(uv, SUBJECT == RUIN ? OPEN_COUNTRY : SUBJECT, aspect);
    return SUBJECT == RUIN ? with_ruin(view, p) : view;
}

void main() {
    vec2 brushed = v_uv + 0.014 * (vec2(cloudy(v_uv * vec2(2.0, 5.0)), cloudy(v_uv * vec2(3.0, 4.0) + 0.5)) - 0.5);
    vec3 varnish = vec3(1.0, 0.92, 0.74) * (1.0 - 1.1 * dot(v_uv - 0.5, v_uv - 0.5));
    varnish *= 0.8 + 0.4 * cloudy(4.0 * v_uv);
    // Eight bits of the root keep the darks free of bands.
    frag_color = vec4(sqrt(max(0.85 * subject_at(brushed) * varnish, 0.0) + 0.004), 1.0);
}
