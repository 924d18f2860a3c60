// The cube map as seen directly.

varying vec3 v_lookup;

#ifdef VERTEX
attribute vec2 a_position;
// From clip space to a world direction.
uniform mat3 u_rays;

void main() {
    v_lookup = (u_rays * vec3(a_position, 1.0)).xzy;
    gl_Position = vec4(a_position, 0.0, 1.0);
}
#endif

#ifdef FRAGMENT
uniform samplerCube u_sky;

void main() {
    o_colour = vec4(textureCube(u_sky, v_lookup).rgb, 1.0);
}
#endif
