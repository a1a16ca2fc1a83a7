// A wire thinner than a pixel would break into dashes, so it is drawn wider, and darker (Persson 2012).
#include "include/view.glsl"

const float THINNEST_RADIUS_PIXELS = 0.62;
const float MOST_WIDENING = 3.0;

// The factor on the radius `wire_m`, which is 0 for what is no wire.
float wire_widening(vec3 position, float wire_m) {
    float pixel_m = 2.0 * distance(position, u_eye) / (u_clip_from_view[1][1] * u_viewport.y);
    return wire_m > 0.0 ? clamp(THINNEST_RADIUS_PIXELS * u_footprint * pixel_m / wire_m, 1.0, MOST_WIDENING) : 1.0;
}
