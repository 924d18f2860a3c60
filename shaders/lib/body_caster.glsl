// The opacity() of a thick layer along the light that ends at place(), which is in metres here.

#ifdef FRAGMENT
// At the distance d along that light, its place in the layer is u_start + d * u_heading, raised by d * d * u_bend.
uniform vec3 u_start, u_heading;
uniform float u_bend;
// The distances at which it enters and leaves the layer.
uniform vec2 u_span;
// The width in metres below which nothing need show, and what each metre of place() adds to it.
uniform vec2 u_blur;

const int MOST_STEPS = 64;
// A stride is at least this part of u_size. A ray ends at this optical depth.
const float LEAST_STRIDE = 0.07, OPAQUE = 5.0;

float opacity() {
    vec3 start = u_start + vec3(place(), 0.0);
    float blur = u_blur.x + u_blur.y * length(place());
    float least = max(LEAST_STRIDE * u_size + blur, 0.5 * (u_span.y - u_span.x) / float(MOST_STEPS));
    float distance = u_span.x;
    float depth = 0.0;
    for (int step = 0; step < MOST_STEPS; step++) {
        if (distance > u_span.y || depth > OPAQUE) break;
        vec3 along = start + distance * (u_heading + vec3(0.0, 0.0, distance * u_bend));
        Probe probe = probe_at(along, blur);
        float stride = max(least, probe.clearance);
        depth += density_of(probe, along) * thinning_at(distance) * extinction_of(probe, blur) * stride;
        distance += stride;
    }
    return unit((1.0 - exp(-depth)) / (1.0 - exp(-OPAQUE)));
}
#endif
