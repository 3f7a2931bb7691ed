#include "storage/save_journal.h"

#include <algorithm>
#include <set>

#include "core/error.h"
#include "core/random.h"
#include "core/text.h"
#include "formats/fields.h"
#include "platform/disk.h"
#include "platform/paths.h"
#include "storage/blob.h"

namespace farsight {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view first_journal_title = "farsight save journal 1\n";
constexpr std::string_view journal_title = "farsight save journal 2\n";

// Its lines are "restore NAME" or "delete NAME", and say nothing of what was written.
std::vector<JournalEntry> read_first_journal(std::string_view text) {
    std::vector<JournalEntry> entries;
    for (const std::string_view line : split(text, '\n')) {
        const bool existed = line.starts_with("restore ");
        if (existed || line.starts_with("delete "))
            entries.push_back({std::string(line.substr(line.find(' ') + 1)), existed});
    }
    return entries;
}

std::vector<JournalEntry> read_journal(ByteView bytes) {
    if (as_text(bytes).starts_with(first_journal_title)) return read_first_journal(as_text(bytes));
    if (!as_text(bytes).starts_with(journal_title)) fail("an interrupted save has left an unknown kind of journal");
    std::vector<JournalEntry> entries;
    for (FieldReader in(bytes.subspan(journal_title.size())); !in.at_end();) {
        JournalEntry& entry = entries.emplace_back();
        entry.name = in.read_cstring();
        entry.existed = in.read<u8>() != 0;
        entry.removed = in.read<u8>() != 0;
        if (!entry.removed) entry.written = in.read<u64>();
    }
    return entries;
}

u64 hash_of_file(const fs::path& path) {
    return journal_hash(Blob::on_disk(path).read());
}

enum class SwapState { before, ours, theirs };

SwapState swap_state_of(const JournalEntry& entry, const fs::path& path, const fs::path& old, const fs::path& journal) {
    if (entry.existed && !fs::exists(old)) return SwapState::before; // it has been put back
    if (!fs::exists(path)) {
        if (!entry.existed) return SwapState::before;
        return entry.written ? SwapState::theirs : SwapState::ours;
    }
    if (!fs::is_regular_file(path)) return SwapState::theirs;
    const u64 hash = hash_of_file(path);
    if (entry.existed && hash == hash_of_file(old)) return SwapState::before;
    if (entry.written || entry.removed) return hash == entry.written ? SwapState::ours : SwapState::theirs;
    // A save writes its files before its journal.
    return fs::last_write_time(path) <= fs::last_write_time(journal) ? SwapState::ours : SwapState::theirs;
}

} // namespace

u64 journal_hash(ByteView bytes) {
    return hash_text(as_text(bytes));
}

Bytes write_journal(const std::vector<JournalEntry>& entries) {
    FieldWriter out;
    out.write_bytes(as_bytes(journal_title));
    for (const JournalEntry& entry : entries) {
        out(entry.name, static_cast<u8>(entry.existed), static_cast<u8>(entry.removed));
        if (entry.written) out(*entry.written);
    }
    return out.finish();
}

std::vector<std::string> roll_back(const fs::path& root, const fs::path& work) {
    const fs::path journal = work / "journal";
    std::vector<JournalEntry> ours;
    std::vector<std::string> theirs;
    for (JournalEntry& entry : read_journal(Blob::on_disk(journal).read())) {
        const fs::path old = path_inside(work, "old/" + entry.name);
        const SwapState state = swap_state_of(entry, path_inside(root, entry.name), old, journal);
        if (state == SwapState::theirs) theirs.push_back(entry.name);
        if (state == SwapState::ours) ours.push_back(std::move(entry));
    }
    std::set<fs::path> folders;
    for (const JournalEntry& entry : ours) {
        const fs::path path = root / to_path(entry.name);
        folders.insert(path.parent_path());
        if (!entry.existed) {
            fs::remove(path);
            continue;
        }
        // A rename needs no room, and a full disk is a usual reason to be here.
        fs::path old = work / "old" / to_path(entry.name);
        if (!theirs.empty()) {
            fs::remove(work / "returning");
            copy_with_time(old, work / "returning");
            old = work / "returning";
            sync_to_disk(old);
        }
        fs::create_directories(path.parent_path());
        rename_file(old, path);
    }
    for (const fs::path& folder : folders) sync_to_disk(folder);
    return theirs;
}

fs::path path_inside(const fs::path& folder, std::string_view name) {
    if (!std::ranges::all_of(split(name, '/'), is_possible_file_name))
        fail("the name '{}' cannot be written inside a folder", name);
    fs::path path = folder / to_path(name);
    const fs::path parent = fs::weakly_canonical(path.parent_path());
    if (std::mismatch(folder.begin(), folder.end(), parent.begin(), parent.end()).first != folder.end())
        fail("'{}' is behind a link that leads out of the folder", name);
    return path;
}

void copy_with_time(const fs::path& from, const fs::path& to) {
    fs::create_directories(to.parent_path());
    copy_to_new_file(from, to);
}

} // namespace farsight
