// The sun, in the direction u_sun.

#ifdef VERTEX
uniform vec3 u_sun;

void main() {
    spread(u_sun, u_radius);
}
#endif

#ifdef FRAGMENT
// At its middle.
uniform vec3 u_colour;

void main() {
    vec3 disc = u_colour * unit(1.0 - dot(v_corner, v_corner));
#ifdef LINEAR
    o_colour = added(disc);
#else
    o_colour = added(min(disc, 1.0));
#endif
}
#endif
