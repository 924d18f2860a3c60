// Draws nothing, in a way that the compiler cannot foresee, so that the driver must have the textures ready.

#ifdef VERTEX
attribute vec2 a_position;

void main() {
    gl_Position = vec4(a_position, 0.0, 1.0);
}
#endif

#ifdef FRAGMENT
uniform samplerCube u_cube;
uniform sampler2D u_first, u_second;
uniform float u_zero;

void main() {
    vec3 anywhere = vec3(0.5);
    o_colour = u_zero
        * (textureCube(u_cube, anywhere) + texture2D(u_first, anywhere.xy) + texture2D(u_second, anywhere.xy));
}
#endif
