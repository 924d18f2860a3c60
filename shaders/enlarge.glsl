// One face, out of a texture that holds several side by side.

varying vec2 v_place;

#ifdef VERTEX
attribute vec2 a_position;
// From clip space to the texture.
uniform mat3 u_lookup;

void main() {
    v_place = (u_lookup * vec3(a_position, 1.0)).xy;
    gl_Position = vec4(a_position, 0.0, 1.0);
}
#endif

#ifdef FRAGMENT
#ifdef GL_ES
precision mediump sampler2D;
#endif
uniform sampler2D u_source;
// The centres of the face's first and last texels.
uniform vec2 u_least, u_most;

void main() {
    o_colour = texture2D(u_source, clamp(v_place, u_least, u_most));
}
#endif
