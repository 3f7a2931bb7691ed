#include "render/model_programs.h"
#include "render/shared_gl.h"
#include "support/model_yard.h"
#include "support/test.h"

using namespace farsight;

namespace {

constexpr int columns = 8;
constexpr int rows = 5;
constexpr int cell = 16;
constexpr ivec2 plates_size(columns* cell, rows* cell);
const Camera above{.eye = {columns * 50, rows * 50, 500},
                   .target = {columns * 50, rows * 50, 0},
                   .ortho_half = {columns * 50, rows * 50}};

// Blue stays 0, which is all that BC5 can hold.
Rgba colour_of(int index) {
    return {40 + 28 * (index % columns), 40 + 48 * (index / columns), 0, 255};
}

void add_plate(test::ModelYard& yard, int index) {
    constexpr std::array formats{TextureFormat::rgba8, TextureFormat::bc1, TextureFormat::bc2, TextureFormat::bc3,
                                 TextureFormat::bc5};
    constexpr std::array<ivec2, columns> sizes{
        {{8, 8}, {16, 16}, {32, 32}, {64, 64}, {32, 16}, {16, 64}, {128, 32}, {128, 128}}};
    const std::string name = fmt::format("plate{}", index);
    yard.add_texture(name + ".dds", Image::filled(sizes[index % columns].x, sizes[index % columns].y, colour_of(index)),
                     formats[index / columns]);
    yard.add_model(name + ".mdx", test::plate_model({{test::flat_layer(mdx::FilterMode::blend)}}, {name + ".dds"}));
}

PlacementId place_plate(test::ModelYard& yard, int index) {
    const ivec2 at(index % columns, index / columns);
    return yard.place(fmt::format("plate{}.mdx", index), vec3(vec2(at) * 100.0f + 50.0f, 0));
}

void check_plates(const Image& picture) {
    for (int index = 0; index < columns * rows; ++index) {
        const Rgba seen =
            picture.at(index % columns * cell + cell / 2, plates_size.y - 1 - (index / columns * cell + cell / 2));
        CAPTURE(index, int{seen.r}, int{seen.g}, int{seen.b});
        CHECK(glm::distance(vec3(seen), vec3(colour_of(index))) < 8);
    }
}

} // namespace

TEST_CASE("forty texture shapes are drawn by one call") {
    test::ModelYard yard;
    for (int index = 0; index < columns * rows; ++index) {
        add_plate(yard, index);
        place_plate(yard, index);
    }
    const test::Shown shown(yard.document());
    const ViewOptions options{.shadows = ShadowMode::off};
    check_plates(shown.renderer.picture(above, options, plates_size));
    CHECK(shown.renderer.stats().models().draw_calls == 1);

    SECTION("and by the shader for drivers that need constant array indices, or have few texture units") {
        gl::Limits limits = gl::driver_limits();
        limits.any_sampler_index = false;
        limits.fragment_textures = GENERATE(32, 16);
        Renderer renderer(limits);
        renderer.show(&shown.scene);
        check_plates(renderer.picture(above, options, plates_size));
        CHECK(renderer.stats().models().draw_calls == 1);
        GLint samplers = 0;
        const GLuint program = model_program(renderer.gpu().device(), {ModelProgram::merged, model_feature::effects});
        const GLenum property = GL_ARRAY_SIZE;
        glGetProgramResourceiv(program, GL_UNIFORM, glGetProgramResourceIndex(program, GL_UNIFORM, "texture_arrays"), 1,
                               &property, 1, nullptr, &samplers);
        CHECK(samplers >= 12);
        CHECK(samplers < limits.fragment_textures); // the shadow map takes one more
    }
}

TEST_CASE("textures that arrive one by one keep their places as the arrays grow") {
    test::ModelYard yard;
    for (int index = 0; index < columns * rows; ++index) add_plate(yard, index);
    test::Shown shown(yard.document());
    for (int index = 0; index < columns * rows; ++index) {
        const Changes changes{.placements = {place_plate(yard, index)}};
        shown.renderer.apply(changes, shown.scene.apply(changes));
    }
    check_plates(shown.renderer.picture(above, {.shadows = ShadowMode::off}, plates_size));
}
