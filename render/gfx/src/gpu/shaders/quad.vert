// Stretches a unit square over one instance: see `Instance` for what each attribute holds.

uniform vec4 u_view; // logical width and height, DPI scale, brightness

in vec2 a_corner;
in vec4 a_frame;
in vec4 a_size;
in vec4 a_field;
in vec4 a_ends;
in vec4 a_fill_start;
in vec4 a_fill_end;
in vec4 a_stroke;
in vec4 a_glow;
in vec4 a_clip;

out vec4 v_point; // in the shape's own frame, then in the window
flat out vec4 v_size;
flat out vec4 v_field;
flat out vec4 v_ends;
flat out vec4 v_fill_start;
flat out vec4 v_fill_end;
flat out vec4 v_stroke;
flat out vec4 v_glow;
flat out vec4 v_clip;

void main() {
    bool is_glyph = a_field.x > 2.5;
    float margin = is_glyph ? 0.0 : a_size.z * 0.5 + max(a_size.w, 1.0 / u_view.z);
    vec2 local = a_corner * (a_size.xy + margin);
    vec2 axis = a_frame.zw;
    vec2 point = a_frame.xy + axis * local.x + vec2(-axis.y, axis.x) * local.y;
#ifdef UPRIGHT
    // An upright quad is clipped by moving its corners, which spares the pixels the test.
    point = clamp(point, a_clip.xy, a_clip.zw);
    local = point - a_frame.xy;
#endif

    v_point = vec4(local, point);
    v_size = a_size;
    v_field = a_field;
    v_ends = a_ends;
    v_fill_start = a_fill_start;
    v_fill_end = a_fill_end;
    v_stroke = a_stroke;
    v_glow = a_glow;
    v_clip = a_clip;
    gl_Position = vec4((point / u_view.xy * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
