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
// Added to the mip level. It softens a shadow's edge, and in software it sharpens a sheet (src/sky/look/placing.rs).
uniform float u_level_bias;

vec4 image_at(vec2 where) {
#ifdef SOFTWARE
    return texture2D(u_image, where, u_level_bias);
#else
    return texture2D(u_image, where);
#endif
}

#ifndef MAPS
vec2 place() {
    return v_place;
}
#endif
#endif
