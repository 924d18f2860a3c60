// The light that comes through glass.

#ifdef FRAGMENT
// One over the index of refraction.
uniform float u_per_index;

// Snell's law on the way in. In a sphere the way out is its mirror image, so the ray turns as far again.
vec3 through_sphere(vec3 ray, vec3 normal) {
    vec3 inside = refract(ray, normal, u_per_index);
    return 2.0 * dot(ray, inside) * inside - ray;
}

void main() {
    o_colour = vec4(surroundings(through_sphere(normalize(v_ray), normalize(v_normal))).rgb * u_tint, 1.0);
}
#endif
