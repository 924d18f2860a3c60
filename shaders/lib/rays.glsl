// The vertex stage of a pass over a whole viewport, which gives each pixel its direction.

varying vec3 v_direction;

#ifdef VERTEX
attribute vec2 a_position;
// From clip space to a direction.
uniform mat3 u_rays;

void main() {
    v_direction = u_rays * vec3(a_position, 1.0);
    gl_Position = vec4(a_position, 0.0, 1.0);
}
#endif
