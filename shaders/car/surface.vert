// For what is built in world space: the hall, the silk and the mirrors.
#include "include/mesh.glsl"
#include "include/view.glsl"

// Centroid: multisampling would otherwise shade a thin triangle at a point that lies off it.
centroid out vec3 v_normal;
centroid out vec4 v_data;
out vec3 v_position;
out vec2 v_uv;
out vec4 v_color;

void main() {
    v_position = a_position;
    v_normal = a_normal;
    v_uv = a_uv;
    v_color = a_color;
    v_data = a_data;
    gl_Position = project(a_position);
}
