// Normal maps, on a mesh of geometry/tangents.rs. A tangent is as in glTF: xyz points along u, and w is 1 if v runs
// along cross(normal, xyz), or -1 where the texture is mirrored.
#include "include/math.glsl"

#ifdef VERTEX_SHADER
layout(location = 5) in vec4 a_tangent;

// The vertex's tangent in the world, under a matrix that does not mirror.
vec4 world_tangent(mat4 world_from_model) {
    return vec4(unit(mat3(world_from_model) * a_tangent.xyz), a_tangent.w);
}
#endif

// The normal that a map stands for (Blinn 1978). In `mapped`, x leans towards greater u, y towards greater v, and z is
// along the mesh's normal. That is `2 texel - 1` of the usual map, or `vec3(-slope, 1)` of a height field.
vec3 mapped_normal(vec3 normal, vec4 tangent, vec3 mapped) {
    vec3 along_u = unit(tangent.xyz - normal * dot(normal, tangent.xyz));
    vec3 along_v = cross(normal, along_u) * tangent.w;
    return unit(mat3(along_u, along_v, normal) * mapped);
}
