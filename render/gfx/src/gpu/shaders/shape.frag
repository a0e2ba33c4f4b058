// Paints a shape from its signed distance field, or a glyph from the atlas.
// It always knows boxes, and so also circles and lines. CURVES adds stars and arcs, and GLYPHS text.

uniform vec4 u_view;
uniform sampler2D u_atlas;

in vec4 v_point;
flat in vec4 v_size;
flat in vec4 v_field;
flat in vec4 v_ends;
flat in vec4 v_fill_start;
flat in vec4 v_fill_end;
flat in vec4 v_stroke;
flat in vec4 v_glow;
flat in vec4 v_clip;

out vec4 o_color;

const float STAR = 1.0;
const float ARC = 2.0;
const float GLYPH = 3.0;

float box_distance(vec2 p, vec2 half_size, float radius) {
    vec2 q = abs(p) - half_size + radius;
    return length(max(q, 0.0)) + min(max(q.x, q.y), 0.0) - radius;
}

// Folds the plane into half of one point, where the outline is a single edge from tip to notch.
float star_distance(vec2 p, float radius, vec2 notch, float half_sector) {
    float angle = abs(mod(atan(p.y, p.x + 1e-6) + half_sector, 2.0 * half_sector) - half_sector);
    vec2 from_tip = length(p) * vec2(cos(angle), sin(angle)) - vec2(radius, 0.0);
    vec2 edge = notch - vec2(radius, 0.0);
    float along = clamp(dot(from_tip, edge) / max(dot(edge, edge), 1e-6), 0.0, 1.0);
    return length(from_tip - edge * along) * sign(from_tip.x * edge.y - from_tip.y * edge.x);
}

float arc_distance(vec2 p, vec2 end, float radius) {
    p.y = abs(p.y);
    return p.y * end.x > p.x * end.y ? length(p - end * radius) : abs(length(p) - radius);
}

// How much of a physical pixel lies inside an outline this far away.
float coverage(float gap) {
    return clamp(0.5 - gap * u_view.z, 0.0, 1.0);
}

vec4 paint(float gap, float along) {
    float half_stroke = v_size.z * 0.5;
    float inside = coverage(gap);
    float on_stroke = coverage(gap - half_stroke) - coverage(gap + half_stroke);

    float near = clamp(1.0 - (abs(gap) - half_stroke) / max(v_size.w, 1e-3), 0.0, 1.0);
    float glow = near * near * (0.35 + 0.65 * near * near * near);
    glow *= half_stroke > 0.0 ? 1.0 : 1.0 - inside;

    vec4 color = mix(v_fill_start, v_fill_end, along) * inside;
    color.rgb += v_glow.rgb * glow;
    return color * (1.0 - v_stroke.a * on_stroke) + v_stroke * on_stroke;
}

void main() {
    vec2 p = v_point.xy;
    float along = clamp(0.5 + 0.5 * p.x / max(v_size.x, 1e-3), 0.0, 1.0);

    float gap = box_distance(p, v_size.xy, v_field.y) + mix(v_ends.z, v_ends.w, along);
#ifdef CURVES
    if (v_field.x == STAR) {
        gap = star_distance(p, v_size.x, v_field.yz, v_field.w);
    } else if (v_field.x == ARC) {
        gap = arc_distance(p, v_field.yz, v_field.w) - (v_size.x - v_field.w);
    }
#endif
    vec4 color = paint(gap, along);
#ifdef GLYPHS
    if (v_field.x == GLYPH) {
        vec2 uv = (v_field.yz + p * v_field.w) / vec2(textureSize(u_atlas, 0));
        color = v_fill_start * textureLod(u_atlas, uv, 0.0).COVERAGE;
    }
#endif

    vec2 unclipped = step(v_clip.xy, v_point.zw) * step(v_point.zw, v_clip.zw);
    color *= mix(v_ends.x, v_ends.y, along) * unclipped.x * unclipped.y;
#ifdef DIRECT
    // No tone mapping follows, so light beyond the display's range turns white here.
    float excess = max(max(color.r, max(color.g, color.b)) - 1.0, 0.0);
    color.rgb = min(color.rgb + 0.3 * excess, 1.0);
#endif
    o_color = vec4(color.rgb * u_view.w, color.a);
}
