// Paints the floor's grid, bent by one small picture and lit by another.

uniform vec4 u_view;
uniform vec4 u_grid; // origin, cell size, and the farthest that the grid can be bent
uniform vec4 u_across; // with u_down, three directions in which lines follow each other
uniform vec4 u_down;
uniform sampler2D u_light;
uniform sampler2D u_bend;

in vec4 v_point;
flat in vec4 v_size;
flat in vec4 v_fill_start; // the floor at the edge, and in the middle
flat in vec4 v_fill_end;
flat in vec4 v_stroke; // its lines at the edge, and in the middle
flat in vec4 v_glow;

out vec4 o_color;

// How much of a line is seen from this many cells away.
float line(float gap) {
    return max(1.0 - gap * u_grid.z * min(u_view.z, 1.2) * 0.85, 0.0);
}

#ifdef HEXAGONS
// The lines that catch light, then the lines as they are in the dark.
vec2 lines(vec2 cell) {
    const vec2 TILE = vec2(1.0, 1.7320508);
    vec2 even = (fract(cell / TILE) - 0.5) * TILE;
    vec2 odd = (fract(cell / TILE + 0.5) - 0.5) * TILE;
    vec2 p = abs(dot(even, even) < dot(odd, odd) ? even : odd);
    return line(0.5 - max(dot(p, 0.5 * TILE), p.x)) * vec2(1.0, 0.62);
}
#else
float gap(vec3 along) {
    vec3 gaps = abs(fract(along + 0.5) - 0.5);
    return min(gaps.x, min(gaps.y, gaps.z));
}

vec2 lines(vec2 cell) {
    vec3 along = cell.x * u_across.xyz + cell.y * u_down.xyz;
    float minor = line(gap(along));
    return vec2(minor, max(0.45 * minor, line(4.0 * gap(0.25 * along))));
}
#endif

// Filtering would be nearly half of the floor's cost in software. Light is so smooth that dithering
// between its texels looks the same.
vec3 light_at(vec2 uv) {
    vec2 dither = fract(gl_FragCoord.xy * mat2(0.7548777, 0.5698403, 0.5698403, -0.7548777)) - 0.5;
    vec2 size = vec2(textureSize(u_light, 0));
    return texelFetch(u_light, ivec2(clamp(uv * size + dither, vec2(0.0), size - 0.5)), 0).rgb;
}

void main() {
    vec2 uv = vec2(0.0, 1.0) + v_point.zw * vec2(1.0, -1.0) / u_view.xy;
    vec4 pushes = textureLod(u_bend, uv, 0.0);
    vec2 bend = pushes.xy - pushes.zw;
    vec2 grid = lines((v_point.zw - u_grid.xy - bend * u_grid.w) / u_grid.z);

    vec2 outward = v_point.xy / v_size.xy;
    float middle = max(1.0 - 0.9 * dot(outward, outward), 0.0);
    vec3 ground = mix(v_fill_start.rgb, v_fill_end.rgb, middle);
    vec3 ink = mix(v_stroke.rgb, v_glow.rgb, middle);
    // A line glints where it is under strain.
    float strain = min(2.0 * dot(bend, bend), 1.2);
    vec3 color = mix(ground, ink, grid.y + strain * grid.x);
    color += light_at(uv) * (0.17 + 0.62 * grid.x);
    o_color = vec4(color * u_view.w, 1.0);
}
