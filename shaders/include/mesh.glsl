// The attributes of `geometry::mesh::Vertex`. Attributes that step by instance start at location 5.

layout(location = 0) in vec3 a_position;
layout(location = 1) in vec3 a_normal;
layout(location = 2) in vec2 a_uv;
layout(location = 3) in vec4 a_color;
layout(location = 4) in vec4 a_data;
