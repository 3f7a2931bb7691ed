#include "app/commands.h"
#include "app/open.h"
#include "audit/fix_step.h"
#include "core/text.h"
#include "core/unicode.h"
#include "edit/heightmaps.h"
#include "edit/script.h"
#include "formats/model_file.h"
#include "platform/paths.h"
#include "platform/process.h"
#include "save/save.h"
#include "save/save_folder.h"
#include "storage/campaign.h"
#include "storage/file_kind.h"
#include "storage/outputs.h"
#include "world/open.h"

// The commands that write: convert and edit.
namespace farsight {
namespace {

// A PNG that is converted to a scene is a heightmap.
bool converts_texture(const ConvertOptions& options) {
    const FileKind kind = file_kind_of(options.input);
    if (std::filesystem::is_directory(to_path(options.input))) return false;
    return kind == FileKind::texture ||
           (kind == FileKind::png && file_kind_of(to_utf8(options.output)) != FileKind::scene);
}

void convert_texture(const ConvertOptions& options) {
    const InputLog inputs;
    const Image image = in_file(options.input, [&] { return read_image(read_file(to_path(options.input))); });
    if (file_kind_of(to_utf8(options.output)) != FileKind::png)
        fail("{}: a texture converts to a name that ends in .png", to_utf8(options.output));
    inputs.protect_from(options.output);
    refuse_to_damage(options.output);
    Warnings warnings;
    write_picture(options.output, write_png(image), warnings);
    print_warnings(warnings);
}

void convert_between_model_forms(const ConvertOptions& options) {
    const std::string output = to_utf8(options.output);
    const ModelForm form = extension_of(output) == ".mdl" ? ModelForm::text : ModelForm::binary;
    Warnings damage;
    const Bytes converted =
        in_file(options.input, [&] { return convert_model(read_file(to_path(options.input)), form, damage); });
    if (file_kind_of(output) != FileKind::model)
        fail("{}: a model converts to a name that ends in .mdx or .mdl", output);
    in_file(output, [&] { replace_file(options.output, converted, Backup::keep); });
    Warnings warnings;
    warnings.add_from(options.input, damage);
    print_warnings(warnings);
}

bool unpacks_campaign(const ConvertOptions& options) {
    const std::filesystem::path input = to_path(options.input);
    return is_campaign(input) && !std::filesystem::is_directory(input) &&
           file_kind_of(to_utf8(options.output)) == FileKind::other;
}

void convert_campaign(const ConvertOptions& options) {
    Warnings warnings;
    unpack_campaign(to_path(options.input), options.output, warnings);
    print_warnings(warnings);
}

// Nobody is there to be asked, so what another program has saved in the meantime is not overwritten.
void save_as(Document& document, const std::filesystem::path& output) {
    if (file_kind_of(to_utf8(output)) == FileKind::png) {
        const GreyImage heights =
            in_file(document.name, [&] { return export_heightmap(document, full_height_range(document)); });
        // The output may be a scene's heightmap.
        return in_file(to_utf8(output), [&] { replace_file(output, write_grey_png(heights), Backup::keep); });
    }
    Warnings warnings;
    save_document(document, output, warnings, {.refuse_if_changed = true, .last_use = true});
    print_warnings(warnings);
}

} // namespace

void run_convert(const ConvertOptions& options) {
    if (converts_texture(options)) return convert_texture(options);
    if (unpacks_campaign(options)) return convert_campaign(options);
    if (document_kind_of(to_path(options.input)) == DocumentKind::model) return convert_between_model_forms(options);
    Document document = open_for_command(options.input, options.common);
    save_as(document, options.output);
}

void run_edit(const EditOptions& options) {
    const std::string script_name = to_utf8(options.script);
    const Bytes script = in_file(script_name, [&] { return read_file(options.script); });
    Document document = open_for_command(options.path, options.common);
    const InputLog inputs;
    InputLog::note(options.script);
    EditSession session(document);
    in_file(script_name, [&] { run_script(session, script, options.script.parent_path(), audit_steps()); });
    if (!is_same_place(document.path, options.output)) inputs.protect_from(options.output);
    save_as(document, options.output);
    for (const std::string& notice : session.take_notices()) print_to_stderr("note: {}\n", terminal_safe(notice));
}

} // namespace farsight
