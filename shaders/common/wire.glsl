// Appended to a fragment shader in wireframe mode. A mesh is drawn twice: filled and dim, then as bright lines.

// A gain, and how much of the wires' own colour is added.
uniform vec2 u_wire;

void main() {
    surface_main();
    SURFACE_COLOR.rgb = SURFACE_COLOR.rgb * u_wire.x + vec3(0.55, 0.8, 1.0) * u_wire.y;
}
