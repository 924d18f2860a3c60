// One mip level from the one above, keeping its light. The source is sampled without filtering.
//
// CUBE    the source is the largest level of the cube map, and not a flat texture
// ODD     the source is an odd number of texels wide, so a texel covers parts of three each way, and not two
// LINEAR  it holds light, and not display values

varying vec3 v_lookup;
// In texels of this level, from its corner.
varying vec2 v_texel;

#ifdef VERTEX
attribute vec2 a_position;
// From clip space to the look-up.
uniform mat3 u_lookup;
// Half of this level's width in texels.
uniform float u_half_width;

void main() {
    v_lookup = u_lookup * vec3(a_position, 1.0);
    v_texel = (a_position + 1.0) * u_half_width;
    gl_Position = vec4(a_position, 0.0, 1.0);
}
#endif

#ifdef FRAGMENT
// A sampler of GLSL ES may otherwise end at 2.
#if defined(LINEAR) && defined(GL_ES)
precision mediump samplerCube;
precision mediump sampler2D;
#endif
#ifdef CUBE
uniform samplerCube u_source;
#else
uniform sampler2D u_source;
#endif
// The look-up's step from one texel of the source to the next.
uniform vec3 u_across, u_down;
// This level's width in texels.
uniform float u_width;

// Weighted sums of the texels' first, second and third powers.
vec4 sum = vec4(0.0);
vec3 squares = vec3(0.0), cubes = vec3(0.0);

void add(vec3 lookup, float weight) {
#ifdef CUBE
    vec4 texel = textureCube(u_source, lookup.xzy);
#else
    vec4 texel = texture2D(u_source, lookup.xy);
#endif
#if defined(LINEAR) && defined(CUBE)
    texel.rgb = without_spot(texel.rgb, lookup.xzy);
#endif
    vec3 square = texel.rgb * texel.rgb * weight;
    sum += texel * weight;
    squares += square;
    cubes += square * texel.rgb;
}

#ifdef ODD
// The shares of three texels of the source in texel `index` of this level.
vec3 shares(float index) {
    return vec3(u_width - index, u_width, index + 1.0) / (2.0 * u_width + 1.0);
}

void add_row(vec3 middle, vec3 weights) {
    add(middle - u_across, weights.x);
    add(middle, weights.y);
    add(middle + u_across, weights.z);
}

// A texel's centre crosses the middle one of its three from one side of the face to the other.
void add_texels() {
    vec2 to_middle = 0.5 - v_texel / u_width;
    vec3 middle = v_lookup + to_middle.x * u_across + to_middle.y * u_down;
    vec3 across = shares(floor(v_texel.x));
    vec3 down = shares(floor(v_texel.y));
    add_row(middle - u_down, across * down.x);
    add_row(middle, across * down.y);
    add_row(middle + u_down, across * down.z);
}
#else
// A texel's centre falls where its four meet.
void add_texels() {
    vec3 corner = v_lookup - 0.5 * (u_across + u_down);
    add(corner, 1.0);
    add(corner + u_across, 1.0);
    add(corner + u_down, 1.0);
    add(corner + u_across + u_down, 1.0);
    sum *= 0.25;
    squares *= 0.25;
    cubes *= 0.25;
}
#endif

void main() {
    add_texels();
#ifdef LINEAR
    o_colour = sum;
#else
    // The root of the mean square is nearly the value that has the mean light. One step of Newton's method adds
    // the rest, and leaves an even colour exactly as it is.
    vec3 guess = sqrt(squares);
    vec3 missing = FIRST * (sum.rgb - guess) + CUBIC * (cubes - guess * squares);
    vec3 slope = FIRST + 2.0 * SQUARE * guess + 3.0 * CUBIC * squares;
    // A mean of four often lies halfway between two bytes. Always rounding that up would brighten each level.
    o_colour = vec4(guess + missing / slope + 0.25 * dither_at(v_texel), sum.a);
#endif
}
#endif
