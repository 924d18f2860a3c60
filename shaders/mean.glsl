// The display value of the weighted mean of two rows of four tiles, which hold the square root of light.

#ifdef FRAGMENT
uniform sampler2D u_tiles;
// From one tile to the next.
uniform vec2 u_step;
uniform vec4 u_first_weights, u_last_weights;
// The share that this has when it is blended with other such means.
uniform float u_share;

vec3 tile(float column, float row) {
    vec3 root = texture2D(u_tiles, v_place + u_step * vec2(column, row)).rgb;
    return root * root;
}

vec3 sum_of(float row, vec4 weights) {
    return tile(0.0, row) * weights.x + tile(1.0, row) * weights.y + tile(2.0, row) * weights.z + tile(3.0, row) * weights.w;
}

// The root is nearly the display value, and one step of Newton's method adds the rest.
vec3 display_of_light(vec3 light) {
    vec3 guess = sqrt(light);
    return guess + (light - guess) * (FIRST - CUBIC * guess) / (FIRST + 2.0 * SQUARE * guess + 3.0 * CUBIC * light);
}

void main() {
    o_colour = vec4(display_of_light(sum_of(0.0, u_first_weights) + sum_of(1.0, u_last_weights)), 1.0) * u_share;
}
#endif
