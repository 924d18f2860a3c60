// The cloud around the viewer, to be blended over a face.

#ifdef VERTEX
void main() {
    project(a_position);
}
#endif

#ifdef FRAGMENT
uniform vec4 u_colour;

void main() {
    o_colour = u_colour;
}
#endif
