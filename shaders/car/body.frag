// The painted body. The defines say what can lie on this piece of it, so that plain sheet pays for no mask: PANELS for
// shut lines, vents and windows, NOSE or TAIL for that end's lamps and intakes. A separate part has no NORMAL_MAP.
// Lamps, intakes and vents are holes, and assets/car/fittings.toml fills them.
#include "car/paint.glsl"
#include "car/body_normal.glsl"
#include "car/masks.glsl"

uniform sampler2D u_lettering;

// A panel's edge rolls into the gap over this width, and to this slope. The roll fades as a pixel outgrows it.
const float GAP_HALF_WIDTH_M = 0.0019;
const float ROLL_M = 0.0055;
const float ROLL_SLOPE = 0.5;
const vec2 ROLL_FADE_M = vec2(0.003, 0.001);
const float BEZEL_M = 0.005;
const float TRIM_ALBEDO = 0.006;
const float TRIM_COAT = 0.7;
const vec2 PLATE_HALF_SIZE_M = vec2(0.235, 0.05);
const float PLATE_HEIGHT_M = 0.625;
const float PLATE_BAND_M = 0.042;
const float PLATE_TYPE_SCALE = 1.03;
const vec2 PLATE_INDENT_M = vec2(0.02, 0.0);
const vec3 PLATE_WHITE = vec3(0.6, 0.6, 0.57);
const vec3 PLATE_BLUE = vec3(0.01, 0.06, 0.4);

// A colour in rgb and the share of clear coat over it in a, laid over `below` where it covers the pixel.
void blend_layer(inout vec4 below, vec3 color, float coat, float cover) {
    below = mix(below, vec4(color, coat), cover);
}

// One shut line, from the signed distance of its projection: what it adds to the normal, and how much of the pixel
// is gap. The gradient undoes the projection's stretch.
vec4 shut_line(float projected_m, vec3 normal, float pixel_m) {
#if FINE
    vec3 gradient = surface_gradient(projected_m, normal);
    float to_line_m = projected_m / clamp(length(gradient), 0.3, 1.0);
    float roll = square(ease(GAP_HALF_WIDTH_M + ROLL_M, 0.0, abs(to_line_m)));
    float slope = ROLL_SLOPE * roll * ease(ROLL_FADE_M.x, ROLL_FADE_M.y, pixel_m);
    return vec4(-sign(to_line_m) * slope * unit(gradient), line(to_line_m, GAP_HALF_WIDTH_M));
#else
    return vec4(0.0, 0.0, 0.0, line(projected_m, GAP_HALF_WIDTH_M));
#endif
}

// Its albedo, and how much of the pixel it covers.
vec4 number_plate(float pixel_m) {
    vec2 from_center = vec2(v_local.z, v_local.y - PLATE_HEIGHT_M);
    vec2 beyond = abs(from_center) - PLATE_HALF_SIZE_M;
    float to_edge = max(beyond.x, beyond.y);
    float to_stroke = chart(u_lettering, from_center * PLATE_TYPE_SCALE + 0.5 * LETTERING_SIZE_M - PLATE_INDENT_M).r;
    vec3 albedo = mix(PLATE_WHITE, PLATE_BLUE, step(from_center.x, PLATE_BAND_M - PLATE_HALF_SIZE_M.x));
    float ink = line_cover(to_stroke, 0.0058, pixel_m);
#if FINE
    ink = max(ink, line_cover(to_edge + 0.006, 0.001, pixel_m));
    albedo *= mix(1.0, 0.55, ease(PLATE_HALF_SIZE_M.y, -PLATE_HALF_SIZE_M.y, from_center.y));
#endif
    return vec4(albedo * (1.0 - 0.98 * ink), inside(to_edge));
}

void main() {
    vec3 mesh_normal = unit(v_normal);
#if NORMAL_MAP
    vec3 normal = body_normal(v_local, mesh_normal, v_uv);
#else
    vec3 normal = mesh_normal;
#endif
#if PANELS
    vec4 side = side_mask(v_local);
    vec4 top = top_mask(v_local);
    float on_side = step(SIDE_PANEL_MIN_Z, abs(v_local.z));
    float on_top = step(TOP_PANEL_MIN_Y, v_local.y);
    float pixel_m = 0.75 * pixel_size_m();
    vec4 gap = on_side * shut_line(side.g, mesh_normal, pixel_m) + on_top * shut_line(top.g, mesh_normal, pixel_m);
    normal = unit(normal + gap.xyz);
#endif
    Light light = light_at(normal, mesh_normal, v_data.x);
    vec4 layers = vec4(base_coat(light), 1.0);
#if PANELS
    vec3 matte = light.diffuse * light.occlusion;
    float to_glass = to_window(v_local, side, top);
    float trim = max(inside(to_glass - WINDOW_TRIM_M), max(inside(side.a) * on_side, inside(top.a) * on_top));
    bool is_hole = in_wheel_arch(v_local) || to_glass < WINDOW_CUT_M || min(side.b * on_side, top.b * on_top) < 0.0;
#if NOSE || TAIL
    vec4 end = end_mask(v_local);
    float on_corner = step(LAMP_MIN_X, abs(v_local.x));
    float on_end = step(INTAKE_MIN_X, abs(v_local.x));
    trim = max(trim, max(inside(end.a) * on_end, inside(end.r - BEZEL_M) * on_corner));
    is_hole = is_hole || min(end.r * on_corner, end.g * on_end) < 0.0;
#endif
    blend_layer(layers, TRIM_ALBEDO * matte, TRIM_COAT, trim);
    blend_layer(layers, 0.02 * layers.rgb, 0.0, saturate(gap.a));
#if TAIL
    vec4 plate = number_plate(pixel_m);
    blend_layer(layers, plate.rgb * matte, 0.5, plate.a * on_end);
#endif
#endif
    frag_color = vec4(faded(layers.rgb + layers.a * clear_coat(light)), 1.0);
#if PANELS
    // Last, because derivatives are undefined once a neighbour has been discarded.
    if (is_hole) {
        discard;
    }
#endif
}
