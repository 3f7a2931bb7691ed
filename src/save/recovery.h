#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "core/progress.h"
#include "world/document.h"

// Copies of unsaved work that outlive a crash. Each is a folder below `root`; docs/saving.md describes it.
namespace farsight {

class FolderLock;
struct GameData;

inline constexpr int recovery_version = 2;

// The recovery copy of one open document. While it exists, nobody else is offered that copy. Destroying it leaves
// the copy on disk.
class RecoveryWriter {
public:
    explicit RecoveryWriter(std::filesystem::path root);
    ~RecoveryWriter();

    // Replaces the copy; the one before stays whole until then.
    void write(const Document& document);
    void discard();

private:
    std::filesystem::path root_;
    std::filesystem::path folder_;
    std::unique_ptr<FolderLock> lock_;
};

struct Recovery {
    std::filesystem::path folder;
    std::filesystem::path original; // empty if the document was never saved
    std::string name;
    std::filesystem::file_time_type written;
};

// Those left by programs that are no longer running, newest first. A copy from a newer version is passed over.
std::vector<Recovery> find_recoveries(const std::filesystem::path& root);
// The document as it was, with its original path. It no longer needs the recovery copy.
Document open_recovery(const Recovery& recovery, const std::shared_ptr<const GameData>& game, Warnings& warnings,
                       Progress& progress);
void discard_recovery(const Recovery& recovery);

} // namespace farsight
