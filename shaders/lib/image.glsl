// Where a direction falls in the layer's image: place(), in texture coordinates.

#ifdef MAPS
// Travel changes only u_origin, the place overhead, which arrives wrapped into 0..1.
uniform vec2 u_scale, u_origin;

vec2 place() {
    return ground() * u_scale + u_origin;
}
#endif

#ifndef EXACT
varying vec2 v_place;
#endif

#ifdef VERTEX
void pass_place() {
#ifdef MAPS
    v_place = place();
#endif
}
#endif

#ifdef FRAGMENT
uniform sampler2D u_image;

#ifndef MAPS
vec2 place() {
    return v_place;
}
#endif
#endif
