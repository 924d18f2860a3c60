// The image alone, as in the paper.

#ifdef VERTEX
void main() {
    project(keypoint());
    pass_place();
}
#endif

#ifdef FRAGMENT
void main() {
    o_colour = texture2D(u_image, place());
}
#endif
