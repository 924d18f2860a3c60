// The vertex stage of a pass over a whole viewport, which gives each pixel its place in a part of a texture.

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
