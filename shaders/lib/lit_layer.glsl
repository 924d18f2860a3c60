// What lit layers share: the light, the haze, and the whole vertex shader.

#ifdef VERTEX
void main() {
    project(keypoint());
    pass_place();
    pass_phase();
}
#endif

#ifdef FRAGMENT
// The unit vector toward the sun.
uniform vec3 u_sun;
// The colours of a cloud's lit side, away from the sun and toward it, and of its base.
uniform vec3 u_lit, u_lit_sunward, u_shade;
// The sine of the elevation at which haze hides half of the layer.
uniform float u_haze;
uniform float u_opacity;
// How far a veil closes the gaps.
uniform float u_veil;

// 1 at the sun, and a half 26 degrees from it: the forward lobe of a cloud's scattering.
float sunward(vec3 direction) {
    return 1.0 / (1.0 + 5.0 * chord2(direction, u_sun));
}

// A premultiplied cloud as it is seen. The path through the haze grows as 1 / sin(elevation), so clouds reach
// nothing at the horizon.
vec4 through_haze(vec4 cloud, vec3 direction) {
    float up = max(direction.z, 0.0);
    float seen = u_opacity * up * up / (up * up + u_haze * u_haze);
    return vec4(cloud.rgb + dither() * cloud.a, cloud.a) * seen;
}
#endif
