// Shared by the shaders that show the cube map. World directions are x east, y north, z up.

#ifdef FRAGMENT
uniform samplerCube u_sky;
uniform vec3 u_sunlight, u_fill;

// Schlick's approximation of Fresnel's equations, less the reflectance head on. His fifth power is lowered to
// the fourth, which makes up for a sky that eight bits hold darker than it is.
float grazing(float cosine) {
    float x = clamp(1.0 - cosine, 0.0, 1.0);
    float x2 = x * x;
    return x2 * x2;
}

// The sea: its own colour, and the sky that it reflects at this cosine of incidence. Light adds in linear
// values, which squaring approximates.
vec3 water(vec3 body, vec3 sky, float cosine) {
    return sqrt(mix(body * body, sky * sky, 0.03 + 0.97 * grazing(cosine)));
}
#endif
