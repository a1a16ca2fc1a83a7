// A room as the sun sees it. Panes let it in, so their triangles collapse to a point.
#include "include/view.glsl"
#include "gallery/constants.glsl"
#include "gallery/museum/instance.glsl"

void main() {
    gl_Position = project(int(a_normal_material.w) == PANE_MATERIAL ? vec3(0.0) : world_position());
}
