// The light that comes through glass.

#ifdef FRAGMENT
// One over the index of refraction.
uniform float u_per_index;
// How far this wall turns a ray, as a share of what a whole sphere would, and its share of the picture.
uniform float u_bend, u_opacity;

// Snell's law on the way in. In a sphere the way out is its mirror image, so the ray turns as far again.
vec3 through_sphere(vec3 ray, vec3 normal) {
    vec3 inside = refract(ray, normal, u_per_index);
    return 2.0 * dot(ray, inside) * inside - ray;
}

void main() {
    vec3 ray = normalize(v_ray);
    vec3 leaving = mix(ray, through_sphere(ray, normal_at(ray)), u_bend);
    o_colour = vec4(surroundings(leaving).rgb * u_tint, 1.0) * u_opacity;
}
#endif
