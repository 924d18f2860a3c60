// Part of a premultiplied texture, over the whole viewport.

#ifdef FRAGMENT
uniform sampler2D u_image;
uniform float u_opacity;

void main() {
    o_colour = texture2D(u_image, v_place) * u_opacity;
}
#endif
