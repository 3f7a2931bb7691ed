// Compiles every variant of every shader program, and reports those whose registers spill to memory, as far as the
// driver tells. tools/drivers runs it on AMD's and Intel's compilers. Fails if the driver refuses a program.

#include <fmt/format.h>

#include <cstdio>
#include <mutex>

#include "gl/context.h"
#include "render/model_programs.h"

namespace farsight {
namespace {

struct PassProgram {
    std::string_view vertex;
    std::string_view fragment;
    std::vector<std::array<std::string_view, 2>> choices; // each variant takes one define of each pair
};

std::vector<PassProgram> pass_programs() {
    constexpr std::array<std::string_view, 2> inspect{"INSPECT 0", "INSPECT 1"}, clear{"CLEAR 0", "CLEAR 1"},
        relief{"RELIEF 0", "RELIEF 1"};
    return {{"ground.vert", "map_ground.frag", {inspect, clear, relief}},
            {"ground.vert", "landscape.frag", {inspect}},
            {"cliff.vert", "cliff.frag", {clear, relief}},
            {"cliff.vert", "depth_only.frag"},
            {"water.vert", "water.frag", {{"MAP 0", "MAP 1"}, {"PICTURES 0", "PICTURES 1"}, {"MIRROR 0", "MIRROR 1"}}},
            {"shadow_mask.vert", "shadow_mask.frag"},
            {"decal.vert", "decal.frag"},
            {"screen.vert", "sky.frag"},
            {"screen.vert", "resolve.frag"},
            {"blended.vert", "blended.frag"},
            {"screen.vert", "ground_overlay.frag", {{"IMAGE", "GRID"}}},
            {"line.vert", "line.frag"}};
}

// What Mesa's compilers say of each shader, through the debug log.
class CompilerReports {
public:
    CompilerReports() {
        glEnable(GL_DEBUG_OUTPUT);
        glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
        glDebugMessageControl(GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE, 0, nullptr, GL_TRUE);
        glDebugMessageCallback(on_message, this);
    }
    ~CompilerReports() { glDebugMessageCallback(nullptr, nullptr); }

    void finish_program(std::string_view name) {
        const std::scoped_lock lock(mutex_);
        ++programs_;
        if (spills_ == 0) return;
        ++spilling_;
        fmt::print("{}: {} registers spill\n", name, std::exchange(spills_, 0));
    }

    void print_summary() const {
        fmt::print("{} compiled {} programs. ", gl::renderer_text(), programs_);
        if (shaders_ == 0) return fmt::print("It does not report spills.\n");
        fmt::print("It reported on {} shaders, and {} programs spill.\n", shaders_, spilling_);
    }

private:
    static void GLAD_API_PTR on_message(GLenum, GLenum, GLuint, GLenum, GLsizei, const GLchar* text, const void* self) {
        static_cast<CompilerReports*>(const_cast<void*>(self))->read(text);
    }

    void read(const std::string& text) {
        const auto number_after = [&](std::string_view label) {
            const std::size_t at = text.find(label);
            return at == std::string::npos ? 0 : std::strtol(&text[at + label.size()], nullptr, 10);
        };
        const bool amd = text.starts_with("Shader Stats:"), intel = text.find("spills:fills") != std::string::npos;
        if (!amd && !intel) return;
        const std::scoped_lock lock(mutex_);
        ++shaders_;
        // AMD's scalar registers spill only into vector ones.
        spills_ += number_after(amd ? "Spilled VGPRs: " : " cycles, ");
    }

    std::mutex mutex_;
    long programs_ = 0, shaders_ = 0, spilling_ = 0, spills_ = 0;
};

void compile_every_program() {
    const gl::HeadlessContext context;
    CompilerReports reports;
    gl::Device device;
    for (const PassProgram& program : pass_programs()) {
        for (u32 variant = 0; variant < 1U << program.choices.size(); ++variant) {
            std::vector<std::string_view> defines;
            for (const auto& choice : program.choices) defines.push_back(choice[variant >> defines.size() & 1]);
            device.program(program.vertex, program.fragment, defines);
            reports.finish_program(fmt::format("{} {}", program.fragment, fmt::join(defines, ", ")));
        }
    }
    device.compute_program("lamp_field.comp");
    reports.finish_program("lamp_field.comp");
    for (const ModelVariant variant : every_model_variant()) {
        model_program(device, variant);
        reports.finish_program(fmt::format("model {}", fmt::join(defines_of(variant), ", ")));
    }
    reports.print_summary();
}

} // namespace
} // namespace farsight

int main() {
    try {
        farsight::compile_every_program();
    } catch (const std::exception& error) {
        fmt::print(stderr, "{}\n", error.what());
        return 1;
    }
}
