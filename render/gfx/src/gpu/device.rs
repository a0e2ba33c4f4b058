//! A thin layer over miniquad, where every draw is some number of squares.

use miniquad::{
    BlendFactor, BlendState, BlendValue, BufferId, BufferLayout, BufferSource, BufferType,
    BufferUsage, Equation, PassAction, Pipeline, PipelineParams, RenderPass, RenderingBackend,
    ShaderError, ShaderMeta, ShaderSource, TextureFormat, TextureId, TextureParams,
    UniformBlockLayout, UniformDesc, UniformType, UniformsSource, VertexAttribute, VertexFormat,
    VertexStep,
};

use crate::{Color, QuadInstance};

/// Where a texture of one channel has it. miniquad's copy from red to alpha needs OpenGL 3.3.
const COVERAGE_CHANNEL: &str =
    if cfg!(target_family = "wasm") { "#define COVERAGE a\n" } else { "#define COVERAGE r\n" };

const SQUARE_CORNERS: [[f32; 2]; 4] = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];
const SQUARE_INDICES: [u16; 6] = [0, 1, 2, 0, 2, 3];

#[derive(Debug, thiserror::Error)]
pub enum RenderError {
    #[error(
        "Bankshot needs OpenGL 3.1, OpenGL ES 3 or WebGL 2, but the graphics driver offers {0}; install a newer one"
    )]
    OldOpenGl(String),
    #[error("the graphics driver refused a shader: {0}")]
    Shader(#[from] ShaderError),
}

/// What a pipeline is built from. Every uniform and every instance attribute is a `vec4`.
#[derive(Clone, Copy)]
pub(super) struct ShaderProgram {
    pub(super) vertex: &'static str,
    pub(super) fragment: &'static str,
    pub(super) defines: &'static [&'static str],
    pub(super) instance_attributes: &'static [&'static str],
    pub(super) uniforms: &'static [&'static str],
    pub(super) textures: &'static [&'static str],
    pub(super) blend: BlendMode,
}

/// What a program's output does to the target.
#[derive(Clone, Copy)]
pub(super) enum BlendMode {
    Replace,
    /// The output is premultiplied.
    Over,
    /// In all four channels.
    Add,
}

/// A texture that can be drawn to.
#[derive(Clone, Copy)]
pub(super) struct RenderTarget {
    pub(super) pass: RenderPass,
    pub(super) texture: TextureId,
    pub(super) size: (u32, u32),
}

pub(super) struct Gpu {
    pub(super) backend: Box<dyn RenderingBackend>,
    pub(super) draw_calls: u32,
    glsl_header: &'static str,
    corners: BufferId,
    indices: BufferId,
    /// A buffer and its capacity for each draw of a frame, so that no upload waits for a draw.
    instance_buffers: Vec<(BufferId, usize)>,
    uploads: usize,
}

impl Gpu {
    pub(super) fn new() -> Result<Self, RenderError> {
        let mut backend = miniquad::window::new_rendering_backend();
        let info = backend.info();
        tracing::info!("drawing with OpenGL {}", info.gl_version_string);
        let glsl_header = match info.glsl_support {
            glsl if glsl.v330 => "#version 330\n",
            glsl if glsl.v150 => "#version 150\n",
            // miniquad asks Windows for 3.1, and NVIDIA's and Intel's drivers give no more.
            _ if info.gl_version_string.starts_with("3.1") => "#version 140\n",
            glsl if glsl.v300es => {
                "#version 300 es\nprecision highp float;\nprecision highp sampler2D;\n"
            }
            _ => return Err(RenderError::OldOpenGl(info.gl_version_string)),
        };
        let mut fixed = |kind, source| backend.new_buffer(kind, BufferUsage::Immutable, source);
        let corners = fixed(BufferType::VertexBuffer, BufferSource::slice(&SQUARE_CORNERS));
        let indices = fixed(BufferType::IndexBuffer, BufferSource::slice(&SQUARE_INDICES));
        Ok(Self {
            backend,
            draw_calls: 0,
            glsl_header,
            corners,
            indices,
            instance_buffers: Vec::new(),
            uploads: 0,
        })
    }

    pub(super) fn begin_frame(&mut self) {
        self.draw_calls = 0;
        self.uploads = 0;
    }

    pub(super) fn pipeline(&mut self, program: ShaderProgram) -> Result<Pipeline, RenderError> {
        let defines = program.defines.iter().map(|name| format!("#define {name}\n"));
        let header = [self.glsl_header, COVERAGE_CHANNEL, &defines.collect::<String>()].concat();
        let uniforms =
            program.uniforms.iter().map(|name| UniformDesc::new(name, UniformType::Float4));
        let uniforms = UniformBlockLayout { uniforms: uniforms.collect() };
        let images = program.textures.iter().map(|&name| name.to_owned()).collect();
        let [vertex, fragment] = &[program.vertex, program.fragment].map(|it| header.clone() + it);
        let source = ShaderSource::Glsl { vertex, fragment };
        let shader = self.backend.new_shader(source, ShaderMeta { uniforms, images })?;

        let per_instance = |name| VertexAttribute::with_buffer(name, VertexFormat::Float4, 1);
        let mut attributes = vec![VertexAttribute::new("a_corner", VertexFormat::Float2)];
        attributes.extend(program.instance_attributes.iter().copied().map(per_instance));
        let layouts = [
            BufferLayout::default(),
            BufferLayout { step_func: VertexStep::PerInstance, ..BufferLayout::default() },
        ];
        let kept = match program.blend {
            BlendMode::Replace => None,
            BlendMode::Over => Some(BlendFactor::OneMinusValue(BlendValue::SourceAlpha)),
            BlendMode::Add => Some(BlendFactor::One),
        };
        let color_blend = kept.map(|kept| BlendState::new(Equation::Add, BlendFactor::One, kept));
        let params = PipelineParams { color_blend, ..Default::default() };
        Ok(self.backend.new_pipeline(&layouts, &attributes, shader, params))
    }

    pub(super) fn target(&mut self, size: (u32, u32), format: TextureFormat) -> RenderTarget {
        let params = TextureParams { width: size.0, height: size.1, format, ..Default::default() };
        let texture = self.backend.new_render_texture(params);
        RenderTarget { pass: self.backend.new_render_pass(texture, None), texture, size }
    }

    pub(super) fn delete(&mut self, target: RenderTarget) {
        self.backend.delete_render_pass(target.pass);
        // GL reuses the name of a deleted texture, which miniquad may still believe is bound.
        self.backend.commit_frame();
    }

    /// Runs `draw` against `target`, or the window if there is none, after an optional clear.
    pub(super) fn pass(
        &mut self,
        target: Option<RenderTarget>,
        clear: Option<Color>,
        draw: impl FnOnce(&mut Self),
    ) {
        let color = clear.map(|Color { r, g, b, a }| (r, g, b, a));
        let clearing = PassAction::Clear { color, depth: None, stencil: None };
        let action = if clear.is_some() { clearing } else { PassAction::Nothing };
        self.backend.begin_pass(target.map(|target| target.pass), action);
        draw(self);
        self.backend.end_render_pass();
    }

    /// Draws a square for each of the instances, or just one without.
    pub(super) fn draw<const N: usize>(
        &mut self,
        pipeline: Pipeline,
        uniforms: [[f32; 4]; N],
        textures: &[TextureId],
        instances: Option<&[QuadInstance]>,
    ) {
        let count = instances.map_or(1, <[_]>::len);
        let buffer = instances.map_or(self.corners, |instances| self.upload(instances));
        if count > 0 {
            self.backend.apply_pipeline(&pipeline);
            self.backend.apply_bindings_from_slice(&[self.corners, buffer], self.indices, textures);
            self.backend.apply_uniforms(UniformsSource::table(&uniforms));
            self.backend.draw(0, 6, count as i32);
            self.draw_calls += 1;
        }
    }

    fn upload(&mut self, instances: &[QuadInstance]) -> BufferId {
        let Self { backend, instance_buffers: buffers, uploads, .. } = self;
        if buffers.get(*uploads).is_none_or(|&(_, capacity)| capacity < instances.len()) {
            let capacity = instances.len().next_power_of_two().max(256);
            let source = BufferSource::empty::<QuadInstance>(capacity);
            let larger = backend.new_buffer(BufferType::VertexBuffer, BufferUsage::Stream, source);
            match buffers.get_mut(*uploads) {
                Some(old) => backend.delete_buffer(std::mem::replace(old, (larger, capacity)).0),
                None => buffers.push((larger, capacity)),
            }
        }
        let (buffer, _) = buffers[*uploads];
        *uploads += 1;
        backend.buffer_update(buffer, BufferSource::slice::<f32>(bytemuck::cast_slice(instances)));
        buffer
    }

    /// The pixels of an RGBA8 target, bottom row first.
    pub(super) fn read(&mut self, target: RenderTarget) -> Vec<u8> {
        let mut rgba = vec![0; target.size.0 as usize * target.size.1 as usize * 4];
        self.backend.texture_read_pixels(target.texture, &mut rgba);
        rgba
    }
}
