// Paints the floor's grid or, with LIGHT defined, a light that falls on it.

uniform vec4 u_view;
uniform vec4 u_grid; // origin, cell size and its inverse

in vec4 v_point;
flat in vec4 v_size;
flat in vec4 v_ends;
flat in vec4 v_fill_start;
flat in vec4 v_stroke;
flat in vec4 v_glow;

out vec4 o_color;

float lines(float cells) {
    vec2 gap = abs(fract((v_point.zw - u_grid.xy) * (u_grid.w / cells) + 0.5) - 0.5);
    return max(1.0 - min(gap.x, gap.y) * cells * u_grid.z * min(u_view.z, 1.2), 0.0);
}

void main() {
#ifdef LIGHT
    float near = max(1.0 - abs(length(v_point.xy) - v_size.x) / v_size.w, 0.0);
    float caught = near * (0.3 * near + 0.7 * lines(1.0));
    o_color = vec4(v_glow.rgb * (caught * near * v_ends.x * u_view.w), 0.0);
#else
    vec2 outward = v_point.xy / v_size.xy;
    float grid = max(0.42 * lines(1.0), lines(4.0));
    vec3 color = mix(v_fill_start.rgb, v_stroke.rgb, grid) * (1.1 - 0.2 * dot(outward, outward));
    o_color = vec4(color * u_view.w, 1.0);
#endif
}
