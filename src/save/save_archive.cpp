#include "save/save_archive.h"

#include <algorithm>

#include "core/text.h"
#include "formats/map_info.h"
#include "formats/wts.h"
#include "save/save.h"
#include "storage/archive.h"
#include "storage/archive_writer.h"
#include "storage/campaign.h"

namespace farsight {
namespace {

// The game's list of maps shows this name, colours and all.
Bytes header_from(const Source& files, const std::string& fallback_name) {
    try {
        Warnings seen_at_opening;
        const MapInfo info = read_map_info(must_read(files, "war3map.w3i"), seen_at_opening);
        const std::string name = read_wts(try_read(files, "war3map.wts").value_or(Bytes())).resolve(info.name);
        return make_map_header(name.empty() || name.starts_with("TRIGSTR_") ? fallback_name : name, info.flags,
                               static_cast<int>(info.players.size()));
    } catch (const InputError&) {
        return make_map_header(fallback_name, 0, 1);
    }
}

// An archive keeps its header, or its lack of one, until what that tells has been edited.
Bytes header_for(const Document& map, const Source& files) {
    const Archive* origin = provenance_of(files).archive;
    Bytes fresh = header_from(files, map.name);
    if (!origin) return fresh;
    const Bytes& stored = origin->reader().map_header();
    return stored.empty() || fresh == header_from(*origin, map.name) ? stored : fresh;
}

bool changes_nothing(const Document& map, const MapDraft& draft) {
    const Source& written = *draft.changes.written;
    return draft.in_place && !changed_on_disk(map) && draft.changes.removed.empty() &&
           std::ranges::all_of(written.list(), [&](const std::string& name) {
               return written.read(name) == try_read(*map.files, name);
           });
}

// Unpacking tools write a file whose name they do not know as File00000012.xxx.
bool is_made_up_name(std::string_view name) {
    const std::string_view stem = without_extension(name);
    return stem.size() == 12 && stem.starts_with("File") && stem.find_first_not_of("0123456789", 4) == stem.npos;
}

void check_folder_before_packing(const MapDraft& draft, Warnings& warnings) {
    const Provenance& folder = provenance_of(*draft.files);
    if (!folder.unreadable.empty()) fail("not saved: {}", folder.unreadable.front());
    refuse_twins(draft.contents.names);
    for (const std::string& cause : folder.passed_over) warnings.add_text(cause);

    if (!folder.paths.empty() && !draft.files->contains("war3map.w3i")) {
        warnings.add(
            "the game cannot load a map without war3map.w3i; if this is part of a w3x2lni project, pack the whole "
            "project with w3x2lni");
    }

    std::vector<std::string> made_up;
    std::ranges::copy_if(draft.contents.names, std::back_inserter(made_up), is_made_up_name);
    if (!made_up.empty())
        warnings.add("the game will not find these, whose real names were lost in unpacking: {}", some_of(made_up));
    std::vector<std::string> foreign = foreign_names(*draft.files, draft.contents.names);
    std::erase_if(foreign, [&](const std::string& name) {
        const bool added_here = draft.changes.written->contains(name);
        return folder.paths.empty() || added_here || is_made_up_name(name);
    });
    if (!foreign.empty()) warnings.add("packed, though they do not look like a map's files: {}", some_of(foreign));
}

Bytes campaign_with(const CampaignPath& path, Bytes map) {
    const std::shared_ptr<const Source> campaign = open_archive_in_place(path.archive);
    const MapNames contents = names_in_map(*campaign);
    if (const auto loss = what_packing_would_lose(*campaign, contents)) fail("not saved: {}", *loss);
    if (!campaign->contains(path.file)) fail("the campaign no longer holds this map");
    const auto member = std::make_shared<MemorySource>();
    member->add(path.file, std::move(map));
    return pack_archive(provenance_of(*campaign).archive->reader().map_header(), *layered(member, campaign),
                        contents.names);
}

} // namespace

void save_archive(const Document& map, const MapDraft& draft, const std::filesystem::path& target, SafeWrite& write,
                  Warnings& warnings) {
    if (const auto loss = what_packing_would_lose(*draft.files, draft.contents)) fail("not saved: {}", *loss);
    if (changes_nothing(map, draft)) return;
    if (!provenance_of(*draft.files).archive) check_folder_before_packing(draft, warnings);
    std::vector<std::string> names = draft.contents.names;
    std::erase_if(names, [](const std::string& name) { return is_bookkeeping(name); });
    Bytes bytes = pack_archive(header_for(map, *draft.files), *draft.files, names);
    if (const auto inner = split_campaign_path(target)) bytes = campaign_with(*inner, std::move(bytes));
    write.replace_file(bytes);
}

} // namespace farsight
