// imgui's triangles: a texture times a colour, both with straight alpha.

varying vec2 v_uv;
varying vec4 v_colour;

#ifdef VERTEX
attribute vec2 a_position, a_extra;
attribute vec4 a_colour;
// From imgui's units to clip space.
uniform vec2 u_scale, u_origin;

void main() {
    v_uv = a_extra;
    v_colour = a_colour;
    gl_Position = vec4(a_position * u_scale + u_origin, 0.0, 1.0);
}
#endif

#ifdef FRAGMENT
uniform sampler2D u_image;

void main() {
    vec4 colour = texture2D(u_image, v_uv) * v_colour;
    o_colour = vec4(colour.rgb * colour.a, colour.a);
}
#endif
