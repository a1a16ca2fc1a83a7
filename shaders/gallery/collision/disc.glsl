// A sphere drawn as the disc that its outline bounds. The disc lies inside the sphere, so its depth will do.
#include "include/view.glsl"

// The hall's origin in the world.
uniform vec3 u_origin;

// A corner of the square round the disc, with a pixel's margin. `sphere` is centre and radius.
// `on_disc` is 1 long at the outline.
vec3 disc_corner(vec4 sphere, vec2 corner, out vec2 on_disc, out float radius_pixels) {
    vec3 to_eye = u_eye - u_origin - sphere.xyz;
    float distance_m = max(length(to_eye), 1e-4);
    float sine = min(sphere.w / distance_m, 0.99);
    float radius_m = sphere.w * sqrt(1.0 - sine * sine);
    radius_pixels = max(0.5 * u_viewport.y * u_clip_from_view[1][1] * sine, 0.25);
    on_disc = corner * (1.0 + 1.0 / radius_pixels);

    vec3 forward = to_eye / distance_m;
    vec3 across = unit(cross(abs(forward.y) < 0.99 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0), forward));
    vec3 in_plane = across * on_disc.x + cross(forward, across) * on_disc.y;
    return sphere.xyz + forward * sphere.w * sine + in_plane * radius_m;
}
