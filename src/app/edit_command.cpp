#include "app/commands.h"
#include "app/open.h"
#include "core/text.h"
#include "edit/heightmaps.h"
#include "edit/script.h"
#include "save/save.h"

// The commands that write: convert and edit.
namespace farsight {
namespace {

void write_picture(const std::filesystem::path& output, const Bytes& png, Backup backup) {
    in_file(output.string(), [&] { replace_file(output, png, backup); });
}

void refuse_to_replace(const std::filesystem::path& input, const std::filesystem::path& output, const char* role) {
    std::error_code missing;
    if (std::filesystem::equivalent(input, output, missing))
        fail("{}: not overwritten, because it is the {}", output.string(), role);
}

// A PNG that is converted to a scene is a heightmap.
bool is_texture(const ConvertOptions& options) {
    const std::string extension = extension_of(options.input);
    if (std::filesystem::is_directory(options.input)) return false;
    if (extension == ".png") return extension_of(options.output.string()) != ".json";
    return extension == ".blp" || extension == ".dds" || extension == ".tga" || extension == ".jpg" ||
           extension == ".jpeg" || extension == ".tif";
}

void save_as(Document& document, const std::filesystem::path& output) {
    if (extension_of(output.string()) == ".png") {
        const GreyImage heights =
            in_file(document.name, [&] { return export_heightmap(document, full_height_range(document)); });
        // The output may be one of the scene's own pictures.
        return write_picture(output, write_grey_png(heights), document.landscape() ? Backup::keep : Backup::none);
    }
    Warnings warnings;
    save_document(document, output, warnings);
    print_warnings(warnings);
}

} // namespace

void run_convert(const ConvertOptions& options) {
    if (is_texture(options)) {
        const Image image = in_file(options.input, [&] { return read_image(read_file(options.input)); });
        if (extension_of(options.output.string()) != ".png") {
            fail("{}: a texture converts to a name that ends in .png", options.output.string());
        }
        // A 16-bit heightmap would be cut to 8 bits.
        refuse_to_replace(options.input, options.output, "picture being converted");
        return write_picture(options.output, write_png(image), Backup::none);
    }
    Document document = open_for_command(options.input, options.common);
    save_as(document, options.output);
}

void run_edit(const EditOptions& options) {
    const std::string script_name = options.script.string();
    const Bytes script = in_file(script_name, [&] { return read_file(options.script); });
    refuse_to_replace(options.script, options.output, "edit script");
    Document document = open_for_command(options.path, options.common);
    EditSession session(document);
    in_file(script_name, [&] { run_script(session, script, options.script.parent_path()); });
    save_as(document, options.output);
    for (const std::string& notice : session.take_notices()) fmt::print(stderr, "note: {}\n", notice);
}

} // namespace farsight
