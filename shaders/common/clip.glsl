// Appended to a fragment shader in a pass with a clip plane, where there is no `gl_ClipDistance`.

in float v_clip_distance;

// The test comes last: derivatives are undefined once a neighbour has been discarded.
void main() {
    unclipped_main();
    if (v_clip_distance < 0.0) discard;
}
