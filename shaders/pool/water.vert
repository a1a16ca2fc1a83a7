// The water's grid, lifted by the waves and the ripples.
#include "include/view.glsl"
#include "pool/medium.glsl"
#include "pool/sheet.glsl"
#include "pool/surface.glsl"

out vec3 v_position;
out vec2 v_swell_slope;
#if FROM_BELOW
out vec3 v_fog;
#endif

// The full slope of the waves would tear the reflection apart.
const float SWELL_IN_NORMAL = 0.55;

void main() {
    vec2 xz = BASIN_MIN.xz + sheet_uv() * BASIN_SIZE.xz;
    vec3 wave = swell(xz);
    v_position = vec3(xz.x, wave.z + ripple(xz).z, xz.y);
    v_swell_slope = SWELL_IN_NORMAL * wave.xy;
#if FROM_BELOW
    v_fog = scattered_light(u_eye, v_position);
#endif
    gl_Position = project(v_position);
}
