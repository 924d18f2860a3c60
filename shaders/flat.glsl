// Textured triangles in the plane of the screen. With TINTED they have a colour with straight alpha, as the
// panel's do; otherwise a_position is also the place in the texture.

varying vec2 v_uv;
#ifdef TINTED
varying vec4 v_colour;
#endif

#ifdef VERTEX
attribute vec2 a_position, a_extra;
attribute vec4 a_colour;
// Scale and offset: of the position with TINTED, and of the place in the texture without.
uniform vec4 u_place;

void main() {
    vec2 placed = a_position * u_place.xy + u_place.zw;
#ifdef TINTED
    v_uv = a_extra;
    v_colour = a_colour;
    gl_Position = vec4(placed, 0.0, 1.0);
#else
    v_uv = placed;
    gl_Position = vec4(a_position, 0.0, 1.0);
#endif
}
#endif

#ifdef FRAGMENT
uniform sampler2D u_image;

void main() {
    vec4 colour = texture2D(u_image, v_uv);
#ifdef TINTED
    colour *= v_colour;
    colour.rgb *= colour.a;
#endif
    o_colour = colour;
}
#endif
