#include "support/files.h"

#include <cstdlib>
#include <fstream>
#include <random>
#include <stdexcept>

namespace fs = std::filesystem;

namespace farsight::test {

fs::path corpus(std::string_view relative) {
    const char* chosen = std::getenv("FARSIGHT_CORPUS");
    const fs::path root = fs::absolute(chosen ? chosen : "../shared/corpus");
    return relative.empty() ? root : root / relative;
}

bool has_corpus() {
    return fs::exists(corpus("expected.json"));
}

fs::path program() {
#ifdef _WIN32
    return fs::absolute(__argv[0]).parent_path() / "farsight.exe";
#else
    return fs::read_symlink("/proc/self/exe").parent_path() / "farsight";
#endif
}

Bytes load(const fs::path& path) {
    Bytes bytes(fs::file_size(path));
    std::ifstream file(path, std::ios::binary);
    file.read(reinterpret_cast<char*>(bytes.data()), static_cast<std::streamsize>(bytes.size()));
    if (!file) throw std::runtime_error("cannot read " + path.string());
    return bytes;
}

std::string load_text(const fs::path& path) {
    return std::string(as_text(load(path)));
}

void save(const fs::path& path, ByteView bytes) {
    fs::create_directories(fs::absolute(path).parent_path());
    std::ofstream file(path, std::ios::binary);
    file.write(reinterpret_cast<const char*>(bytes.data()), static_cast<std::streamsize>(bytes.size()));
    if (!file.flush()) throw std::runtime_error("cannot write " + path.string());
}

void save_text(const fs::path& path, std::string_view text) {
    save(path, as_bytes(text));
}

TempFolder::TempFolder() {
    std::random_device entropy;
    do {
        path_ = fs::temp_directory_path() / ("farsight-test-" + std::to_string(entropy()));
    } while (!fs::create_directory(path_));
}

TempFolder::~TempFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

} // namespace farsight::test
