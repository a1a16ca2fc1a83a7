// For draws that write only depth, stencil or transform feedback.

void main() {}
