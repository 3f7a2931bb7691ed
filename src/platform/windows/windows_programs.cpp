#include "platform/windows_programs.h"

#include "platform/paths.h"

namespace farsight {

Launch windows_launch(const std::filesystem::path& program, std::vector<std::string> arguments,
                      const std::filesystem::path& file) {
    const std::filesystem::path whole = std::filesystem::absolute(program);
    arguments.push_back(to_utf8(std::filesystem::absolute(file).make_preferred()));
    return {.program = whole, .arguments = std::move(arguments), .folder = whole.parent_path()};
}

} // namespace farsight
