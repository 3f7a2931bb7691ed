#include "storage/folder_stamps.h"

#include "platform/paths.h"
#include "storage/safe_write.h"

namespace farsight {

FolderStamps stamps_below(const std::filesystem::path& folder) {
    namespace fs = std::filesystem;
    FolderStamps stamps;
    std::error_code error;
    for (fs::recursive_directory_iterator it(folder, fs::directory_options::skip_permission_denied, error), end;
         !error && it != end; it.increment(error)) {
        std::error_code gone;
        if (to_utf8(it->path().filename()).starts_with('.')) {
            it.disable_recursion_pending();
        } else if (it->is_regular_file(gone)) {
            stamps[to_generic_utf8(it->path().lexically_relative(folder))] = disk_stamp_of(it->path());
        }
    }
    return stamps;
}

} // namespace farsight
