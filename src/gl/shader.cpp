#include "gl/shader.h"

#include <fmt/core.h>

#include <set>
#include <stdexcept>
#include <string>

#include "core/text.h"

namespace farsight::gl {
namespace {

void expand(const std::string& name, std::string_view preamble, std::set<std::string>& included, std::string& out) {
    if (!included.insert(name).second) return;
    const char* text = embedded_shader(name.c_str());
    if (text == nullptr) throw std::runtime_error(fmt::format("no shader is named {}", name));
    for (const std::string_view line : split(text, '\n')) {
        if (line.starts_with("#include")) {
            expand(std::string(split(line, '"').at(1)), preamble, included, out);
        } else if (line.find("GL_GOOGLE_include_directive") == std::string_view::npos) {
            out.append(line).append("\n");
            if (line.starts_with("#version")) out.append(preamble);
        }
    }
}

std::string log_of(GLuint id, PFNGLGETSHADERINFOLOGPROC get_log) {
    std::string log(4096, '\0');
    GLsizei length = 0;
    get_log(id, static_cast<GLsizei>(log.size()), &length, log.data());
    log.resize(length);
    return log;
}

void attach(GLuint program, GLenum stage, std::string_view name, std::string_view preamble) {
    std::string source;
    std::set<std::string> included;
    expand(std::string(name), preamble, included, source);

    const GLuint shader = glCreateShader(stage);
    const char* text = source.c_str();
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader); // goes with the program

    GLint compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (!compiled)
        throw std::runtime_error(fmt::format("the driver refused {}:\n{}", name, log_of(shader, glGetShaderInfoLog)));
}

void link(GLuint program, std::string_view names) {
    glLinkProgram(program);
    GLint linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked)
        throw std::runtime_error(
            fmt::format("the driver refused {}:\n{}", names, log_of(program, glGetProgramInfoLog)));
}

} // namespace

Program link_program(std::string_view vertex, std::string_view fragment, std::string_view preamble) {
    Program program(glCreateProgram());
    attach(program.id(), GL_VERTEX_SHADER, vertex, preamble);
    attach(program.id(), GL_FRAGMENT_SHADER, fragment, preamble);
    link(program.id(), fmt::format("{} with {}", vertex, fragment));
    return program;
}

Program link_compute_program(std::string_view name) {
    Program program(glCreateProgram());
    attach(program.id(), GL_COMPUTE_SHADER, name, "");
    link(program.id(), name);
    return program;
}

} // namespace farsight::gl
