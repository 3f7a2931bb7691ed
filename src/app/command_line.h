#pragma once

#include <string>
#include <variant>
#include <vector>

#include "app/arguments.h"
#include "app/view_commands.h"

namespace farsight {

// The answer to --help or --version.
struct PrintText {
    std::string text;
};

struct BoundCommand {
    CommandBody body;
    CommonOptions common;
};

using Command = std::variant<PrintText, BoundCommand, WindowOptions, InfoOptions, RenderOptions, BenchOptions,
                             ConvertOptions, EditOptions, AuditOptions, DataListOptions, DataCatOptions>;

// `arguments` do not include the program's name. Throws UsageError.
Command parse_command_line(std::vector<std::string> arguments);

} // namespace farsight
