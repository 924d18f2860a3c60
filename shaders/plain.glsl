// The image alone, as in the paper.

#ifdef VERTEX
void main() {
    project(keypoint());
    pass_place();
}
#endif

#ifdef FRAGMENT
void main() {
    o_colour = as_it_is(texel_at(place()));
#ifdef FLOOR
    if (within_limb() < 0.0) discard;
#endif
}
#endif
