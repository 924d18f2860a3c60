// One face, out of a texture that holds several side by side.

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
