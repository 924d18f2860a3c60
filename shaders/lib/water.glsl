// What surfaces that reflect the cube map share. World directions are x east, y north, z up.

#ifdef FRAGMENT
uniform samplerCube u_sky;
uniform vec3 u_sunlight;
// The colour of the water's body.
uniform vec3 u_fill;

// Water's reflectance head on.
const float WATER_REFLECTANCE = 0.03;
// The least light, which can be divided by.
const float BLACK = 1e-7;

// Schlick's approximation of Fresnel's equations, less the reflectance head on. His fifth power is lowered to
// the fourth, which makes up for a sky that eight bits hold darker than it is.
float grazing(float cosine) {
    float x = unit(1.0 - cosine);
    float x2 = x * x;
    return x2 * x2;
}

// The sea: its `body`, and the sky that it reflects at this cosine of incidence. Light adds in linear values,
// which squaring approximates.
vec3 water(vec3 body, vec3 sky, float cosine) {
    float reflectance = WATER_REFLECTANCE + (1.0 - WATER_REFLECTANCE) * grazing(cosine);
    vec3 light = mix(body * body, sky * sky, reflectance) + BLACK;
    // An old GPU has no square root but this.
    return light * inversesqrt(light);
}
#endif
