// The shell in the outside view, carrying a layer's image.

varying vec2 v_place;

#ifdef VERTEX
attribute vec3 a_position;
// The texture coordinates.
attribute vec2 a_extra;
uniform mat4 u_camera;

void main() {
    v_place = a_extra;
    gl_Position = u_camera * vec4(a_position, 1.0);
}
#endif

#ifdef FRAGMENT
uniform sampler2D u_image;
// 1 for a texture that has no colours, whose clouds are drawn white.
uniform float u_whiteness;
// The colour of the gaps between clouds.
uniform vec3 u_behind;

// What is under the shell shows through a little.
const float OPACITY = 0.9;

void main() {
    vec4 texel = texture2D(u_image, v_place);
    vec3 cloud = mix(texel.rgb, texel.aaa, u_whiteness);
    o_colour = vec4(cloud + u_behind * (1.0 - texel.a), 1.0) * OPACITY;
}
#endif
