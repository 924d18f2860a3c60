// The cube map on a cube, seen from outside.

varying vec3 v_lookup;

#ifdef VERTEX
attribute vec3 a_position;
uniform mat4 u_camera;

void main() {
    v_lookup = a_position.xzy;
    gl_Position = u_camera * vec4(a_position, 1.0);
}
#endif

#ifdef FRAGMENT
uniform samplerCube u_sky;

void main() {
    o_colour = vec4(textureCube(u_sky, v_lookup).rgb, 1.0);
}
#endif
