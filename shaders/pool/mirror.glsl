// Reading the planar reflection through a bumpy surface that lies in its plane.

uniform sampler2D u_reflection;
uniform mat4 u_reflection_from_world;

// The texture holds the mirrored world, in which the reflected ray goes on below the plane. Follow it there as far as
// the thing it shows is likely to be, and project. On a flat surface that is the view ray itself, so any distance is
// exact; on a bumpy one it draws lights out into the upright streaks of a wet street.
vec2 reflection_uv(vec3 position, vec3 view_ray, vec3 normal, float distance_m) {
    vec3 ray = reflect(view_ray, normal);
    ray.y = abs(ray.y) * sign(view_ray.y);
    vec4 coord = u_reflection_from_world * vec4(position + ray * distance_m, 1.0);
    return coord.xy / max(coord.w, 1e-4);
}
