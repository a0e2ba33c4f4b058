// Adds bloom to the world, and maps the sum into the display's range.
// With ABERRATION defined it draws red outward from the center, and blue inward.
// With STRETCHED it does that too, from a world that has fewer pixels than the target.

uniform vec4 u_params; // the gain of the world and of its bloom, brightness, aberration in pixels
uniform sampler2D u_source;
uniform sampler2D u_bloom;

in vec2 v_uv;

out vec4 o_color;

// Narkowicz's fit of the ACES curve, with its toe raised so that the dark floor keeps its grid.
vec3 aces(vec3 x) {
    return x * (2.51 * x + 0.19) / (x * (2.43 * x + 0.59) + 0.14);
}

void main() {
    vec2 outward = v_uv - 0.5;
#ifdef STRETCHED
    vec2 parting = 2.0 * outward * u_params.w / vec2(textureSize(u_source, 0));
    vec3 color = vec3(
        textureLod(u_source, v_uv - parting, 0.0).r,
        textureLod(u_source, v_uv, 0.0).g,
        textureLod(u_source, v_uv + parting, 0.0).b
    );
#else
    vec3 color = texelFetch(u_source, ivec2(gl_FragCoord.xy), 0).rgb;
#endif
#ifdef ABERRATION
    vec2 parting = 2.0 * outward * u_params.w;
    ivec2 last = textureSize(u_source, 0) - 1;
    color.r = texelFetch(u_source, clamp(ivec2(gl_FragCoord.xy - parting), ivec2(0), last), 0).r;
    color.b = texelFetch(u_source, clamp(ivec2(gl_FragCoord.xy + parting), ivec2(0), last), 0).b;
#endif
    color *= u_params.x;
    color += textureLod(u_bloom, v_uv, 0.0).rgb * u_params.y;
    color += 0.1 * max(max(color.r, max(color.g, color.b)) - 1.0, 0.0);

    float edge = dot(outward, outward);
    color *= 1.0 - 1.5 * edge * edge;

    // Squaring stands in for the sRGB curve, at a fraction of its cost.
    color = sqrt(aces(0.8 * color * color));

    float dither = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5;
    o_color = vec4(color * u_params.z + dither / 255.0, 1.0);
}
