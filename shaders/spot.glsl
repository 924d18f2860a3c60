// The light of the sun or the moon, which is too bright for the few look-ups of ggx.glsl. With GATHER this sums it
// into a few cells, and otherwise it adds those under a GGX lobe. All directions are in the cube map's axes.

#ifdef FRAGMENT
#ifdef GL_ES
precision mediump samplerCube;
precision mediump sampler2D;
#endif
uniform samplerCube u_source;
uniform sampler2D u_cells;
// From a place on the patch of cells, which runs from -1 to 1, to a direction.
uniform mat3 u_patch;
// The square of GGX's alpha, and the solid angle of a cell over the sum of the lobe.
uniform float u_alpha2, u_gain;

const int CELLS = 6, SAMPLES = 16;

// The solid angle for each unit of the patch's area, against that at its middle.
float slant(vec3 direction) {
    return pow(dot(direction, direction), -1.5);
}

#ifdef GATHER
void main() {
    vec3 sum = vec3(0.0);
    for (int row = 0; row < SAMPLES; row++) {
        for (int column = 0; column < SAMPLES; column++) {
            vec2 within = (vec2(column, row) + 0.5) / float(SAMPLES) - 0.5;
            vec3 direction = v_direction + u_patch * vec3(within * 2.0 / float(CELLS), 0.0);
            vec3 light = textureCube(u_source, direction).rgb;
            sum += (light - without_spot(light, direction)) * slant(direction);
        }
    }
    o_colour = vec4(sum / float(SAMPLES * SAMPLES), 1.0);
}
#else
// GGX's distribution at half the angle, against its peak, times the cosine. For unit vectors this far apart, the
// squared sine of half the angle is a quarter of the squared chord.
float lobe(float chord2) {
    float spread = 1.0 + 0.25 * chord2 * (1.0 / u_alpha2 - 1.0);
    return max(1.0 - 0.5 * chord2, 0.0) / (spread * spread);
}

void main() {
    vec3 middle = normalize(v_direction);
    vec3 sum = vec3(0.0);
    for (int row = 0; row < CELLS; row++) {
        for (int column = 0; column < CELLS; column++) {
            vec2 cell = (vec2(column, row) + 0.5) / float(CELLS);
            vec3 direction = normalize(u_patch * vec3(2.0 * cell - 1.0, 1.0));
            sum += texture2D(u_cells, cell).rgb * lobe(chord2(direction, middle));
        }
    }
    o_colour = vec4(sum * u_gain, 0.0);
}
#endif
#endif
