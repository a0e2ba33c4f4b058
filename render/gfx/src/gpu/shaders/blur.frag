// One step of bloom, to a smaller or a larger target. With BRIGHT defined it keeps only highlights.

uniform vec4 u_params; // the taps' offset, gain, threshold
uniform sampler2D u_source;

in vec2 v_uv;

out vec4 o_color;

vec3 tap(float x, float y) {
    return textureLod(u_source, v_uv + u_params.xy * vec2(x, y), 0.0).rgb;
}

void main() {
    vec3 color = (tap(-1.0, -1.0) + tap(1.0, -1.0) + tap(-1.0, 1.0) + tap(1.0, 1.0)) * 0.25;
#ifdef BRIGHT
    float peak = max(color.r, max(color.g, color.b));
    color *= smoothstep(0.25 * u_params.w, u_params.w, peak);
    // A neon tube is nearly white, but its halo is not.
    color -= 0.7 * min(color.r, min(color.g, color.b));
    // Without a cap, a heap of overlapping lights would wash out its half of the screen.
    color /= max(peak / (3.0 * u_params.w), 1.0);
#endif
    o_color = vec4(color * u_params.z, 0.0);
}
