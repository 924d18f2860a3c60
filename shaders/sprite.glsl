// Part of a premultiplied texture, over the whole viewport.

varying vec2 v_uv;

#ifdef VERTEX
attribute vec2 a_position;
// The texture coordinates of the far corner.
uniform vec2 u_extent;

void main() {
    v_uv = (a_position + 1.0) * 0.5 * u_extent;
    gl_Position = vec4(a_position, 0.0, 1.0);
}
#endif

#ifdef FRAGMENT
uniform sampler2D u_image;
uniform float u_opacity;

void main() {
    o_colour = texture2D(u_image, v_uv) * u_opacity;
}
#endif
