#include <fmt/core.h>

#include <cstdio>
#include <new>

#include "app/command_line.h"
#include "core/unicode.h"
#include "platform/process.h"

namespace farsight {
namespace {

struct Run {
    int& status;

    void operator()(const BoundCommand& command) const { status = command.body(command.common); }
    void operator()(const PrintText& answer) const { fmt::print("{}", answer.text); }
    void operator()(const WindowOptions& options) const { run_window(options); }
    void operator()(const InfoOptions& options) const { run_info(options); }
    void operator()(const RenderOptions& options) const { run_render(options); }
    void operator()(const BenchOptions& options) const { run_bench(options); }
    void operator()(const ConvertOptions& options) const { run_convert(options); }
    void operator()(const EditOptions& options) const { run_edit(options); }
    void operator()(const AuditOptions& options) const { run_audit(options); }
    void operator()(const DataListOptions& options) const { run_data_list(options); }
    void operator()(const DataCatOptions& options) const { run_data_cat(options); }
};

} // namespace
} // namespace farsight

int main(int argc, char** argv) {
    farsight::prepare_process();
    try {
        int status = 0;
        std::visit(farsight::Run{status}, farsight::parse_command_line(farsight::program_arguments(argc, argv)));
        if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)
            throw std::runtime_error("standard output could not be written");
        return status;
    } catch (const farsight::UsageError& error) {
        farsight::report_failure(fmt::format("farsight: {}\nTry 'farsight --help'.\n", error.what()));
        return 2;
    } catch (const std::bad_alloc&) {
        farsight::report_failure("farsight: out of memory\n");
    } catch (const std::exception& error) {
        farsight::report_failure(fmt::format("farsight: {}\n", farsight::terminal_safe(error.what())));
    }
    return 1;
}
